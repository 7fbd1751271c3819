/* The state that a solve needs and that outlives it: the tables, and a worker for each thread. */
#ifndef OUTFLANK_SEARCH_SEARCHER_H
#define OUTFLANK_SEARCH_SEARCHER_H

#include "search/routines.h"

typedef struct Searcher {
    const Routines *routines;
    const Weights *weights;
    Tuning tuning;
    Table table; /* its size here is out of date: the workers' views have the true one */
    EstimateTable estimates;
    bool interleaved; /* the tables have been spread over the team's NUMA nodes */
    int worker_count; /* they are made on first need */
    Worker **workers;
    Scheduler scheduler;
} Searcher;

/* Null if memory is refused. */
Searcher *searcher_create(const Routines *routines, int threads, int cpus, uint64_t hash_bytes);
void searcher_destroy(Searcher *searcher);

/* Readies the tables, and `threads` workers with zeroed counts. False if memory is refused. */
bool searcher_begin(Searcher *searcher, int threads, bool keep_tables, Watch watch);

/* The root's moves that have been searched, summed over all questions. */
int searcher_root_moves(const Searcher *searcher);

/* Whether two proofs disagreed, which stops the search. Ask once the workers are idle. */
bool searcher_met_contradiction(const Searcher *searcher);

/* Exact once the workers are idle, and a little behind until then. */
uint64_t searcher_nodes(const Searcher *searcher);

#endif
