/* The shared table: in the cache, in main memory, and fought over. */
#include "table/table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/resources.h"
#include "inputs.h"
#include "kernels/kernels.h"
#include "rivals.h"
#include "shim.h"

enum { CACHED = 1 << 17, IN_MEMORY = 1 << 29, HOT_INPUTS = 1024, EVERY_OTHER_CPU = -1 };

typedef struct Fixture {
    Table table;
    const Input *inputs;
    Rivals rivals;
} Fixture;

ALWAYS_INLINE void store(Table *table, Board board, const Input *input) {
    table_store(table, board, entry_from_search(input->alpha + 1, input->alpha, input->square, 99));
}

static void *make_table(int isa, int bytes) {
    Fixture *fixture = lines_allocate(sizeof *fixture);
    require(fixture && table_create(&fixture->table, bytes), "memory for the table");
    table_grow_fully(&fixture->table);
    fixture->inputs = inputs_from(isa, DEEP);
    for (int i = 0; i < HOT_INPUTS; i++)
        store(&fixture->table, fixture->inputs[i].board, &fixture->inputs[i]);
    return fixture;
}

static void free_table(void *context) {
    Fixture *fixture = context;
    rivals_stop(&fixture->rivals);
    table_destroy(&fixture->table);
    free(fixture);
}

static uint64_t probe_cached(void *context, uint64_t iterations) {
    const Fixture *fixture = context;
    for (uint64_t i = 0; i < iterations; i++)
        KEEP(table_probe(&fixture->table, fixture->inputs[i % HOT_INPUTS].board).lower);
    return 0;
}

static uint64_t store_cached(void *context, uint64_t iterations) {
    Fixture *fixture = context;
    for (uint64_t i = 0; i < iterations; i++) {
        const Input *input = &fixture->inputs[i % HOT_INPUTS];
        store(&fixture->table, input->board, input);
    }
    return 0;
}

/* The inputs alone would soon all be in the cache. */
ALWAYS_INLINE Board new_key(const Input *input, uint64_t number) {
    return (Board){input->board.own + number, input->board.other};
}

/* Each probe waits for the last one's bucket, as one with no prefetch does. */
static uint64_t probe_memory(void *context, uint64_t iterations) {
    const Fixture *fixture = context;
    uint64_t chain = 0;
    for (uint64_t i = 0; i < iterations; i++) {
        Board key = new_key(&fixture->inputs[i % INPUTS], i + chain);
        KEEP(table_probe(&fixture->table, key).lower);
        chain = table_bucket(&fixture->table, key)->slots[0].sequence;
    }
    return 0;
}

static uint64_t store_memory(void *context, uint64_t iterations) {
    Fixture *fixture = context;
    for (uint64_t i = 0; i < iterations; i++) {
        const Input *input = &fixture->inputs[i % INPUTS];
        store(&fixture->table, new_key(input, i), input);
    }
    return 0;
}

/* An odd stride visits every hot input, and each thread has its own. */
ALWAYS_INLINE void probe_and_store(const Fixture *fixture, uint64_t iterations, int thread) {
    Table view = fixture->table;
    for (uint64_t i = 0; i < iterations; i++) {
        const Input *input = &fixture->inputs[i * (2 * thread + 1) % HOT_INPUTS];
        KEEP(table_probe(&view, input->board).lower);
        store(&view, input->board, input);
    }
}

static void contend(void *fixture, int rival) {
    probe_and_store(fixture, HOT_INPUTS, rival);
}

static uint64_t update(void *fixture, uint64_t iterations) {
    probe_and_store(fixture, iterations, 0);
    return 0;
}

static void *make_contended_table(int isa, int rivals) {
    Fixture *fixture = make_table(isa, CACHED);
    if (rivals == EVERY_OTHER_CPU)
        rivals = min_int(usable_cpus(), OUTFLANK_MAX_THREADS) - 1;
    fixture->rivals = (Rivals){.work = contend, .fixture = fixture, .count = rivals};
    rivals_start(&fixture->rivals);
    return fixture;
}

const Benchmark ISA_NAME(table_benchmarks)[] = {
    {"table/probe/cached", probe_cached, make_table, free_table, CACHED},
    {"table/probe/memory", probe_memory, make_table, free_table, IN_MEMORY},
    {"table/store/cached", store_cached, make_table, free_table, CACHED},
    {"table/store/memory", store_memory, make_table, free_table, IN_MEMORY},
    {"table/update/alone", update, make_contended_table, free_table, 0},
    {"table/update/two_threads", update, make_contended_table, free_table, 1},
    {"table/update/all_threads", update, make_contended_table, free_table, EVERY_OTHER_CPU},
    {0}};
