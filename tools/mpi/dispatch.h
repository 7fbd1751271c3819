/* Which rank does what. Only the coordinator's thread comes here. */
#ifndef OUTFLANK_MPI_DISPATCH_H
#define OUTFLANK_MPI_DISPATCH_H

#include <sys/queue.h>

#include "mpi/ranks.h"
#include "solve/back_end.h"

/* A record that some thread is waiting for. */
typedef struct Task {
    outflank_position position;
    outflank_request request;
    bool whole; /* it is solved in one piece, with no plan */
    outflank_result *result;
    outflank_status status;
    bool answered; /* the coordinator's lock guards it */
    pthread_cond_t answer;
    TAILQ_ENTRY(Task) link;

    outflank_plan *plan; /* none until it is begun */
    uint64_t number;
    double started, next_report;
    int running;   /* jobs */
    bool stale;    /* the plan needs an update */
    bool stopping; /* it takes no more jobs */
} Task;

typedef TAILQ_HEAD(TaskList, Task) TaskList;

typedef struct RankState {
    int task_count; /* 0 while the rank is idle */
    Task *tasks[MAX_BUNDLE];
    double since;
    bool cancelled, to_be_divided;
    uint64_t table_of; /* the number of the last planned task that it worked for */
} RankState;

typedef struct Dispatcher {
    Ranks *ranks;
    const LongSolves *settings;
    const outflank_solver *solver;
    RankState *states; /* one for each rank */
    TaskList waiting, planned, ended;
    int waiting_count, planned_count, idle_count;
    uint64_t tasks_begun;
} Dispatcher;

/* Takes the replies that have come, cancels what has become useless, and gives idle ranks work.
 * Tasks go from `waiting` to `ended`. Returns whether any reply came. */
bool dispatch(Dispatcher *dispatcher);

#endif
