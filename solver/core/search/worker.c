/* In a file of its own, so that tests can link a watch that stops at a chosen node. */
#include "search/worker.h"

#include "parallel/team.h"

/* Few, so that a stop is prompt and a view of the tables is nearly always up to date. */
enum { NODES_BETWEEN_CHECKS = 1024 };

void worker_check_watch(Worker *worker) {
    const Watch *watch = &worker->watch;
    worker->next_check = worker->nodes + NODES_BETWEEN_CHECKS;
    atomic_store_explicit(&worker->published_nodes, worker->nodes, memory_order_relaxed);
    worker_keep_house(worker);
    double now = watch->tick ? clock_seconds() : 0;
    if (watch->tick && now >= worker->next_tick) {
        worker->next_tick = now + TICK_SECONDS;
        watch->tick(watch->context);
    }
    if (watch_says_stop(watch))
        scheduler_stop(worker->thread.scheduler);
}
