/* A team that lives as long as its solver: OpenMP's, or where that cannot be had, plain threads.
 *
 * The team is opened from a thread of its own, so the caller's OpenMP state, signal mask and
 * affinity are never involved. Between jobs its members sleep. */
#ifndef OUTFLANK_PARALLEL_TEAM_H
#define OUTFLANK_PARALLEL_TEAM_H

#include "parallel/placement.h"

typedef struct Team Team;

#define TICK_SECONDS 0.1

/* Every member calls `run` once. Meanwhile the caller of team_run calls `tick`, if not null. */
typedef struct TeamJob {
    void (*run)(void *context, int member);
    void (*tick)(void *context);
    void *context;
} TeamJob;

/* The runtime may grant fewer threads than asked for: see team_size. */
outflank_status team_create(int threads, outflank_bind bind, Team **created);

/* Also frees a team inherited through a fork. Null is allowed. */
void team_destroy(Team *team);

/* False in a forked child, where the threads no longer exist. */
bool team_alive(const Team *team);

int team_size(const Team *team);

/* Null if there is none, or if it was made for more threads than were granted. */
const Placement *team_placement(const Team *team);

/* Returns when every member has finished. */
void team_run(Team *team, TeamJob job);

#endif
