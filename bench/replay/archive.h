/* What the jobs of one position cost: as a checkpoint has them, or else by searching. */
#ifndef OUTFLANK_REPLAY_ARCHIVE_H
#define OUTFLANK_REPLAY_ARCHIVE_H

#include "tasks/jobs/plan.h"

typedef struct Archive {
    outflank_store *recorded; /* or null */
    outflank_solver *solver;
    outflank_position root;
    int score;
    void *jobs; /* a search tree */
    uint64_t job_count, nodes, largest_job;
} Archive;

/* With no path, it solves the position for its score and nodes. False after a failure, which is
 * reported. archive_close follows either way. */
bool archive_open(Archive *archive, const char *path, const outflank_position *root,
                  outflank_solver *solver);
void archive_close(Archive *archive, const char *path);

/* A plan that knows nothing, but where a recorded run divided. */
Plan *archive_plan(const Archive *archive, int workers);

typedef struct Outcome {
    outflank_job_result result;
    bool recorded;
} Outcome;

/* A job that was not recorded is searched now, for about that many nodes at most. */
Outcome archive_answer(Archive *archive, outflank_job job, double most_nodes);

#endif
