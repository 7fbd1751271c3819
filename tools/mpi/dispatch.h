/* Which rank does what. Only the coordinator's thread comes here. */
#ifndef OUTFLANK_MPI_DISPATCH_H
#define OUTFLANK_MPI_DISPATCH_H

#include <sys/queue.h>

#include "checkpoint/checkpoint.h"
#include "checkpoint/resumable.h"
#include "mpi/fleet.h"
#include "plan/pace.h"

/* A record that some thread is waiting for. */
typedef struct Task {
    Account account;
    outflank_result *result;
    outflank_status status;
    bool answered; /* the coordinator's lock guards it */
    pthread_cond_t answer;
    TAILQ_ENTRY(Task) link;

    Plan *plan; /* none until it is begun, or if it is solved whole */
    uint64_t number;
    double started, next_report;
    bool stale;    /* the plan needs a review */
    bool stopping; /* it takes no more jobs */
} Task;

typedef TAILQ_HEAD(TaskList, Task) TaskList;

typedef struct Station {
    int task_count; /* 0 while the rank is idle */
    Task *tasks[MAX_BUNDLE];
    Job job; /* if its one task has a plan */
    double since;
    bool cancelled, to_be_split;
    uint64_t table_of; /* the number of the last planned task that it worked for */
} Station;

typedef struct Dispatcher {
    Fleet *fleet;
    const LongSolves *settings;
    const outflank_solver *solver;
    Station *stations; /* one for each rank */
    TaskList waiting, planned, ended;
    int waiting_count, planned_count, idle_count;
    uint64_t tasks_begun;
    Pace pace; /* of one rank */
} Dispatcher;

/* Takes the replies that have come, cancels what has become useless, and gives idle ranks work.
 * Tasks go from `waiting` to `ended`. Returns whether any reply came. */
bool dispatch(Dispatcher *dispatcher);

#endif
