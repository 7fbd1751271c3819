/* What repeated timings say, and how far they can be trusted. */
#ifndef OUTFLANK_BENCH_STATISTICS_H
#define OUTFLANK_BENCH_STATISTICS_H

/* The logarithms of some positive values. */
typedef struct Series {
    int count;
    double mean;
    double squares; /* of the distances from the mean, summed */
} Series;

void series_add(Series *series, double value);

/* Sorts the values, of which there is at least one. */
double median(double *values, int count);

/* Half of Welch's 95% interval for the difference of two means. Not a number unless each series has
 * two values. */
double difference_margin(Series a, Series b);

/* These two take the rates of a run's rounds, whose second half repeats the work of the first. So
 * two rounds of a pair differ only by the machine, and not by their positions. */

/* The factor within which 95% of reruns should come to this run's score. */
double rerun_factor(const double *rates, int count);

/* The share of its speed that the run lost from one half to the other; 0 unless that is clear. */
double slowdown(const double *rates, int count);

#endif
