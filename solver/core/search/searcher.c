#include "search/searcher.h"

#include <stdlib.h>

#include "base/memory.h"

enum { ESTIMATE_SHARE = 8 }; /* the estimates get one part in this many of the memory */
enum { SMALL_CACHE_BITS = 13, LARGE_CACHE_BITS = 16 };

static bool stop_is_due(const void *worker) {
    return watch_says_stop(&((const Worker *)worker)->watch);
}

Searcher *searcher_create(const Routines *routines, int threads, int cpus, uint64_t hash_bytes) {
    Searcher *searcher = lines_allocate(sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->routines = routines;
    searcher->weights = &builtin_weights;
    searcher->tuning = default_tuning();
    searcher->workers = calloc(threads, sizeof(Worker *));
    searcher->scheduler.threads = calloc(threads, sizeof(SplitThread *));
    searcher->scheduler.cpus = cpus;
    searcher->scheduler.stop_is_due = stop_is_due;
    if (searcher->workers && searcher->scheduler.threads &&
        table_create(&searcher->table, hash_bytes - hash_bytes / ESTIMATE_SHARE) &&
        table_create(&searcher->estimates.unproven, hash_bytes / ESTIMATE_SHARE))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

static void destroy_worker(Worker *worker) {
    cache_destroy(&worker->small_cache);
    cache_destroy(&worker->large_cache);
    lines_free(worker);
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher)
        return;
    for (int i = 0; i < searcher->worker_count; i++)
        destroy_worker(searcher->workers[i]);
    free(searcher->workers);
    free(searcher->scheduler.threads);
    table_destroy(&searcher->table);
    table_destroy(&searcher->estimates.unproven);
    lines_free(searcher);
}

static void give_views(const Searcher *searcher, Worker *worker) {
    worker->table = searcher->table;
    worker->estimates = searcher->estimates;
}

static bool create_workers(Searcher *searcher, int count) {
    while (searcher->worker_count < count) {
        Worker *worker = lines_allocate(sizeof *worker);
        if (!worker)
            return false;
        if (!cache_create(&worker->small_cache, SMALL_CACHE_BITS) ||
            !cache_create(&worker->large_cache, LARGE_CACHE_BITS)) {
            destroy_worker(worker);
            return false;
        }
        worker->thread.scheduler = &searcher->scheduler;
        worker->thread.worker = worker;
        give_views(searcher, worker);
        searcher->scheduler.threads[searcher->worker_count] = &worker->thread;
        searcher->workers[searcher->worker_count++] = worker;
    }
    return true;
}

/* Workers that take no part in this search get new views too, since a later one may use them
 * without clearing. */
static void clear_tables(Searcher *searcher) {
    table_clear(&searcher->table);
    table_clear(&searcher->estimates.unproven);
    for (int i = 0; i < searcher->worker_count; i++)
        give_views(searcher, searcher->workers[i]);
}

bool searcher_begin(Searcher *searcher, int threads, bool keep_tables, Watch watch) {
    if (!create_workers(searcher, threads))
        return false;
    if (!keep_tables)
        clear_tables(searcher);
    scheduler_begin(&searcher->scheduler, threads);
    for (int i = 0; i < threads; i++) {
        Worker *worker = searcher->workers[i];
        worker->nodes = worker->evaluations = worker->next_check = 0;
        worker->root_empties = 0;
        worker->budget = (Budget){0};
        atomic_store_explicit(&worker->root_moves, 0, memory_order_relaxed);
        atomic_store_explicit(&worker->published_nodes, 0, memory_order_relaxed);
        worker->weights = searcher->weights;
        worker->tuning = searcher->tuning;
        worker->watch = watch;
        worker->met_contradiction = false;
        if (!keep_tables) {
            cache_clear(&worker->small_cache);
            cache_clear(&worker->large_cache);
        }
    }
    return true;
}

bool searcher_met_contradiction(const Searcher *searcher) {
    bool met = false;
    for (int i = 0; i < searcher->scheduler.size; i++)
        met |= searcher->workers[i]->met_contradiction;
    return met;
}

int searcher_root_moves(const Searcher *searcher) {
    int moves = 0;
    for (int i = 0; i < searcher->scheduler.size; i++)
        moves += atomic_load_explicit(&searcher->workers[i]->root_moves, memory_order_relaxed);
    return moves;
}

uint64_t searcher_nodes(const Searcher *searcher) {
    uint64_t nodes = 0;
    for (int i = 0; i < searcher->scheduler.size; i++)
        nodes += atomic_load_explicit(&searcher->workers[i]->published_nodes, memory_order_relaxed);
    return nodes;
}
