#ifndef OUTFLANK_CLI_BENCH_MEDIAN_H
#define OUTFLANK_CLI_BENCH_MEDIAN_H

/* Leaves the values sorted. */
double median(double *values, int count);

#endif
