/* One solve on simulated ranks. */
#ifndef OUTFLANK_REPLAY_RANKS_H
#define OUTFLANK_REPLAY_RANKS_H

#include "archive.h"

typedef struct Cluster {
    int ranks;
    double nodes_per_second; /* of a rank */
    double latency;          /* of a job's two messages together */
    bool charge_planning;    /* with the CPU time that the real planner takes here */
} Cluster;

typedef struct Replay {
    int score;
    uint64_t jobs;
    double seconds, planning_seconds;
    double nodes, unrecorded_nodes; /* a cancelled job counts as far as it got */
    double unpaid_nodes;            /* the rest of those, which still warmed the table */
} Replay;

/* It means nothing if the program is interrupted. */
Replay replay(Archive *archive, Cluster cluster);

#endif
