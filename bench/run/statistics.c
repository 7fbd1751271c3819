#include "run/statistics.h"

#include <math.h>
#include <stdlib.h>

#define NORMAL_95 1.96

/* The standard deviation of a machine's speed from run to run that no run can see from inside. */
#define UNSEEN_DRIFT 0.02

/* The share of the rounds' variance that is taken to be drift, which no number of rounds averages
 * out. */
#define DRIFTING_SHARE 0.5

/* A slowdown counts if it is this large, and this many times its standard error. The second is low
 * enough for a step in the first or the last third of a run. */
#define LEAST_SLOWDOWN 0.05
#define SLOWDOWN_ERRORS 1.5

/* Welford's update. */
void series_add(Series *series, double value) {
    double distance = log(value) - series->mean;
    series->mean += distance / ++series->count;
    series->squares += distance * (log(value) - series->mean);
}

static double variance_of(Series series) {
    return series.squares / (series.count - 1);
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *values, int count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Student's t for 95%, two-sided. Past the table, the formula is within 0.01 of it. */
static double critical_t(double freedom) {
    static const double table[] = {12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36};
    int whole = (int)fmax(freedom + 1e-9, 1);
    return whole <= 7 ? table[whole - 1] : NORMAL_95 + 2.4 / (whole - 1);
}

double difference_margin(Series a, Series b) {
    if (a.count < 2 || b.count < 2)
        return NAN;
    double first = variance_of(a) / a.count;
    double second = variance_of(b) / b.count;
    double variance = first + second;
    if (variance == 0)
        return 0;
    double freedom =
        variance * variance / (first * first / (a.count - 1) + second * second / (b.count - 1));
    return critical_t(freedom) * sqrt(variance);
}

static Series changes_within_pairs(const double *rates, int count) {
    Series changes = {0};
    for (int i = 0; i < count / 2; i++)
        series_add(&changes, rates[count / 2 + i] / rates[i]);
    return changes;
}

double rerun_factor(const double *rates, int count) {
    Series changes = changes_within_pairs(rates, count);
    /* About zero and not about the mean, since a steady change of speed is drift too. */
    double round_variance = (changes.squares / changes.count + changes.mean * changes.mean) / 2;
    double seen = round_variance * (DRIFTING_SHARE + (1 - DRIFTING_SHARE) / count);
    double margin = hypot(critical_t(changes.count) * sqrt(seen), NORMAL_95 * UNSEEN_DRIFT);
    return exp(sqrt(2) * margin); /* the rerun errs as much as this run */
}

double slowdown(const double *rates, int count) {
    Series changes = changes_within_pairs(rates, count);
    if (changes.count < 2)
        return 0;
    double loss = -expm1(changes.mean);
    double error = sqrt(variance_of(changes) / changes.count);
    return loss > LEAST_SLOWDOWN && -changes.mean > SLOWDOWN_ERRORS * error ? loss : 0;
}
