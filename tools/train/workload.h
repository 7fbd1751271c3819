/* Solving a set of positions under given settings of the search, for `profile` and `tune`. */
#ifndef OUTFLANK_TRAIN_WORKLOAD_H
#define OUTFLANK_TRAIN_WORKLOAD_H

#include "frame/arguments.h"
#include "solver/task.h"

/* A row of TUNING_TABLE. */
typedef struct Setting {
    const char *name;
    size_t offset;
    int lowest, highest, step;
} Setting;

extern const Setting settings[];
extern const int setting_count;

static inline int *setting_in(Tuning *tuning, const Setting *setting) {
    return (int *)((char *)tuning + setting->offset);
}

/* The setting named by the first `length` bytes, or null. */
const Setting *find_setting(const char *name, size_t length);

/* --set NAME=VALUE,... */
extern const Option setting_options[];

typedef struct Workload {
    outflank_solver *solver; /* its tuning starts as --set leaves it */
    outflank_position *positions;
    size_t count;
} Workload;

static inline SearchCost cost_sum(SearchCost a, SearchCost b) {
    return (SearchCost){a.nodes + b.nodes, a.seconds + b.seconds, a.idle_seconds + b.idle_seconds};
}

/* The solver has one thread unless --threads says otherwise. These report their failures.
 * Close the workload either way. */
bool workload_open(Workload *workload, Arguments inputs);
bool workload_set_threads(Workload *workload, int threads);
bool workload_solve(const Workload *workload, size_t index, SearchCost *cost);
void workload_close(Workload *workload);

#endif
