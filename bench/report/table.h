/* Results for a terminal. */
#ifndef OUTFLANK_BENCH_TABLE_H
#define OUTFLANK_BENCH_TABLE_H

#include "run/result.h"

enum { MAX_SHOWN = 100 }; /* problems, here and on the page */

void print_result(const Result *result);

/* Rows as row.h makes them, in a table for each version of the scores. */
void print_rows(const json_t *rows);

#endif
