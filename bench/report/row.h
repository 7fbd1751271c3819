/* A result's row in a report. The table, the JSON, the CSV file and the page all show this one
 * object, so they agree. docs/benchmarks.md lists its members. */
#ifndef OUTFLANK_BENCH_ROW_H
#define OUTFLANK_BENCH_ROW_H

#include "report/saved.h"

json_t *encode_row(const Saved *saved);

/* Adds the rows of the results in bench/results. */
void add_shipped_rows(json_t *rows);

/* The rows of the few shipped results, of the same version, whose scores are nearest to these. */
json_t *nearest_shipped_rows(const Scores *scores);

#endif
