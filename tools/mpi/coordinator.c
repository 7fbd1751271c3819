#include "mpi/coordinator.h"

#include <stdlib.h>

#include "frame/report.h"
#include "mpi/dispatch.h"
#include "mpi/thread.h"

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
        bell_ring(&dispatcher->fleet->bell);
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
        bell_wait(&coordinator->dispatcher.fleet->bell, heard);
        heard = dispatch(&coordinator->dispatcher);
    }
    return NULL;
}

static void free_coordinator(Coordinator *coordinator) {
    free(coordinator->dispatcher.stations);
    free(coordinator);
}

Coordinator *coordinator_start(Fleet *fleet, const LongSolves *settings,
                               const outflank_solver *solver) {
    int ranks = fleet->world.ranks;
    Coordinator *coordinator = must_have(malloc(sizeof *coordinator));
    *coordinator =
        (Coordinator){.dispatcher = {.fleet = fleet,
                                     .settings = settings,
                                     .solver = solver,
                                     .stations = must_have(calloc(ranks, sizeof(Station))),
                                     .idle_count = ranks,
                                     .pace = pace_assumed(fleet->threads / ranks)},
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
    Database *database = coordinator->dispatcher.settings->database;
    Task task = {.account = account_open(database, board_of(position), request, result),
                 .result = result,
                 .answer = PTHREAD_COND_INITIALIZER};
    if (task.account.finished)
        return OUTFLANK_OK;
    pthread_mutex_lock(&coordinator->lock);
    TAILQ_INSERT_TAIL(&coordinator->arrived, &task, link);
    bell_ring(&coordinator->dispatcher.fleet->bell);
    while (!task.answered)
        pthread_cond_wait(&task.answer, &coordinator->lock);
    pthread_mutex_unlock(&coordinator->lock);
    pthread_cond_destroy(&task.answer);
    if (task.status == OUTFLANK_OK)
        account_close(&task.account, result);
    return task.status;
}
