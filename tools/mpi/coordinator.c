#include "mpi/coordinator.h"

#include <stdlib.h>

#include "mpi/dispatch.h"
#include "mpi/thread.h"
#include "system/report.h"

struct Coordinator {
    Dispatcher dispatcher;
    pthread_t thread;
    pthread_mutex_t lock; /* guards these two */
    TaskList arrived;
    bool leaving;
};

/* Takes in the new tasks and hands back the ended ones. False when it is time to leave. */
static bool exchange_tasks(Coordinator *coordinator) {
    Dispatcher *dispatcher = &coordinator->dispatcher;
    pthread_mutex_lock(&coordinator->lock);
    for (Task *task; (task = TAILQ_FIRST(&coordinator->arrived)); dispatcher->waiting_count++) {
        TAILQ_REMOVE(&coordinator->arrived, task, link);
        TAILQ_INSERT_TAIL(&dispatcher->waiting, task, link);
        wakeup_signal(&dispatcher->ranks->wakeup);
    }
    for (Task *task; (task = TAILQ_FIRST(&dispatcher->ended));) {
        TAILQ_REMOVE(&dispatcher->ended, task, link);
        task->answered = true;
        pthread_cond_signal(&task->answer);
    }
    bool staying = !coordinator->leaving;
    pthread_mutex_unlock(&coordinator->lock);
    return staying;
}

static void *coordinate(void *user) {
    Coordinator *coordinator = user;
    for (bool heard = false; exchange_tasks(coordinator);) {
        wakeup_wait(&coordinator->dispatcher.ranks->wakeup, heard);
        heard = dispatch(&coordinator->dispatcher);
    }
    return NULL;
}

static void free_coordinator(Coordinator *coordinator) {
    free(coordinator->dispatcher.states);
    free(coordinator);
}

Coordinator *coordinator_start(Ranks *ranks, const LongSolves *settings,
                               const outflank_solver *solver) {
    int count = ranks->world.size;
    Coordinator *coordinator = must_have(malloc(sizeof *coordinator));
    *coordinator =
        (Coordinator){.dispatcher = {.ranks = ranks,
                                     .settings = settings,
                                     .solver = solver,
                                     .states = must_have(calloc(count, sizeof(RankState))),
                                     .idle_count = count},
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&coordinator->arrived);
    TAILQ_INIT(&coordinator->dispatcher.waiting);
    TAILQ_INIT(&coordinator->dispatcher.planned);
    TAILQ_INIT(&coordinator->dispatcher.ended);
    if (start_thread(&coordinator->thread, coordinate, coordinator))
        return coordinator;
    succeeded(OUTFLANK_ERROR_THREADS, "start the coordinator");
    free_coordinator(coordinator);
    return NULL;
}

void coordinator_stop(Coordinator *coordinator) {
    if (!coordinator)
        return;
    pthread_mutex_lock(&coordinator->lock);
    coordinator->leaving = true;
    pthread_mutex_unlock(&coordinator->lock);
    pthread_join(coordinator->thread, NULL);
    free_coordinator(coordinator);
}

outflank_status coordinator_solve(Coordinator *coordinator, const outflank_position *position,
                                  const outflank_request *request, outflank_result *result) {
    const Dispatcher *dispatcher = &coordinator->dispatcher;
    outflank_store *store = dispatcher->settings->store;
    Task task = {.position = *position,
                 .request = *request,
                 .whole = dispatcher->settings->repeatable ||
                          outflank_empties(position) <= OUTFLANK_LARGEST_UNPLANNED,
                 .result = result,
                 .answer = PTHREAD_COND_INITIALIZER};
    outflank_status found = store && task.whole ? outflank_store_find(store, dispatcher->solver,
                                                                      position, request, result)
                                                : OUTFLANK_END;
    if (found != OUTFLANK_END)
        return found;
    pthread_mutex_lock(&coordinator->lock);
    TAILQ_INSERT_TAIL(&coordinator->arrived, &task, link);
    wakeup_signal(&coordinator->dispatcher.ranks->wakeup);
    while (!task.answered)
        pthread_cond_wait(&task.answer, &coordinator->lock);
    pthread_mutex_unlock(&coordinator->lock);
    pthread_cond_destroy(&task.answer);
    if (store && task.whole && task.status == OUTFLANK_OK)
        return outflank_store_keep(store, position, request, result);
    return task.status;
}
