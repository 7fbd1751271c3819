/* `bench --report`, and the page and the CSV file of any results. */
#ifndef OUTFLANK_BENCH_REPORT_H
#define OUTFLANK_BENCH_REPORT_H

#include "frame/frame.h"

/* Where to write each, or null. */
typedef struct ReportFiles {
    const char *html, *csv;
} ReportFiles;

/* Whether they can be written: ask before long work. */
bool check_report_files(ReportFiles files, Arguments inputs);

/* For the document of a result that has just been measured. */
void save_report_files(ReportFiles files, json_t *document);

/* Prints the saved results side by side, and writes the files. */
void report_results(Arguments paths, bool with_shipped, ReportFiles files);

#endif
