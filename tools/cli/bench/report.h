/* `bench --report`: saved results side by side. */
#ifndef OUTFLANK_CLI_BENCH_REPORT_H
#define OUTFLANK_CLI_BENCH_REPORT_H

#include "bench/saved.h"

/* `page` may be null. */
void report_results(Arguments files, const char *page);

/* report_page.c */
void add_report_page(Text *html, Saved *const *machines, int count);

#endif
