/* The job graph that a checkpoint holds for one position. */
#ifndef OUTFLANK_REPLAY_ARCHIVE_H
#define OUTFLANK_REPLAY_ARCHIVE_H

#include "checkpoint/checkpoint.h"

typedef struct Archive {
    outflank_solver *solver;
    Plan *recorded; /* says which questions were split */
    void *jobs;     /* a search tree */
    uint64_t job_count, nodes, largest_job;
} Archive;

/* False after a failure, which is reported. archive_close follows either way. */
bool archive_open(Archive *archive, const char *path, Board root, outflank_solver *solver);
void archive_close(Archive *archive);

/* A plan that knows nothing but where to split. */
Plan *archive_plan(const Archive *archive);

typedef struct Outcome {
    Finding finding; /* if it is stopped, the job overran */
    bool recorded;
} Outcome;

/* More ranks start jobs that the recorded run never needed. Those are searched now, once. */
Outcome archive_answer(Archive *archive, Question question);

#endif
