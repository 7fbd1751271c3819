#include "search/searcher.h"

#include <stdlib.h>

#include "base/memory.h"

enum { GUESS_SHARE = 8 }; /* the guesses get one part in this many of the memory */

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
    searcher->threads = threads;
    searcher->workers = calloc(threads, sizeof(Worker *));
    searcher->crew.members = calloc(threads, sizeof(Member *));
    searcher->crew.cpus = cpus;
    searcher->crew.stop_is_due = stop_is_due;
    if (searcher->workers && searcher->crew.members &&
        table_create(&searcher->table, hash_bytes - hash_bytes / GUESS_SHARE) &&
        table_create(&searcher->guesses.unproven, hash_bytes / GUESS_SHARE))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher)
        return;
    for (int i = 0; i < searcher->worker_count; i++)
        free(searcher->workers[i]);
    free(searcher->workers);
    free(searcher->crew.members);
    table_destroy(&searcher->table);
    table_destroy(&searcher->guesses.unproven);
    free(searcher);
}

static bool hire_workers(Searcher *searcher, int count) {
    while (searcher->worker_count < count) {
        Worker *worker = lines_allocate(sizeof *worker);
        if (!worker)
            return false;
        worker->member.crew = &searcher->crew;
        worker->member.worker = worker;
        cache_clear(&worker->cache);
        searcher->crew.members[searcher->worker_count] = &worker->member;
        searcher->workers[searcher->worker_count++] = worker;
    }
    return true;
}

/* Enough for a hard position of that size. More would only cost page faults and cache misses. */
static uint64_t useful_table_bytes(int empties) {
    return (uint64_t)1 << clamp_int(empties + 2, 14, 44);
}

static void ready_table(Table *table, uint64_t bytes, bool keep) {
    if (keep)
        table_reserve(table, bytes);
    else
        table_clear(table, bytes);
}

bool searcher_begin(Searcher *searcher, int threads, int empties, bool keep_tables, Watch watch) {
    if (!hire_workers(searcher, threads))
        return false;
    uint64_t bytes = useful_table_bytes(empties);
    ready_table(&searcher->table, bytes, keep_tables);
    ready_table(&searcher->guesses.unproven, bytes / GUESS_SHARE, keep_tables);
    crew_begin(&searcher->crew, threads);
    for (int i = 0; i < threads; i++) {
        Worker *worker = searcher->workers[i];
        worker->nodes = worker->next_check = 0;
        atomic_store_explicit(&worker->published_nodes, 0, memory_order_relaxed);
        worker->weights = searcher->weights;
        worker->tuning = searcher->tuning;
        worker->table = searcher->table;
        worker->guesses = searcher->guesses;
        worker->watch = watch;
        if (!keep_tables)
            cache_clear(&worker->cache);
    }
    return true;
}

uint64_t searcher_nodes(const Searcher *searcher) {
    uint64_t nodes = 0;
    for (int i = 0; i < searcher->crew.size; i++)
        nodes += atomic_load_explicit(&searcher->workers[i]->published_nodes, memory_order_relaxed);
    return nodes;
}
