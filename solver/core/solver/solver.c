/* Making, configuring, cancelling and destroying a solver. */
#include "solver/solver.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/resources.h"
#include "base/sized.h"
#include "parallel/runtime.h"

/* The weights are read faster from a copy on huge pages. It is made for a position this large, or
 * after this many nodes, if the usable memory would hold this many copies. */
enum { COPY_PAYS_FROM_EMPTIES = 22, COPY_PAYS_FROM_NODES = 3000000, ROOM_FOR_COPIES = 32 };

/* A quarter of the memory, up to 1 GB a thread. A solve touches only what it fills. */
static uint64_t default_hash_bytes(int threads, int processes) {
    uint64_t affordable = usable_memory() / 4 / processes;
    uint64_t useful = (uint64_t)threads << 30;
    return affordable < useful ? affordable : useful;
}

int outflank_default_threads(void) {
    return runtime_default_threads(min_int(runtime_cpus(), OUTFLANK_MAX_THREADS));
}

outflank_status outflank_share_machine(outflank_config *config, int processes, int cpus) {
    if (!sized_valid(config) || processes < 1 || config->threads < 0)
        return OUTFLANK_ERROR_ARGUMENT;
    if (config->threads == 0)
        config->threads = clamp_int(cpus, 1, outflank_default_threads());
    if (config->hash_bytes == 0)
        config->hash_bytes = default_hash_bytes(config->threads, processes);
    return OUTFLANK_OK;
}

static outflank_status resolve_config(outflank_config *config) {
    if (config->threads < 0 || config->threads > OUTFLANK_MAX_THREADS ||
        config->bind < OUTFLANK_BIND_AUTO || config->bind > OUTFLANK_BIND_NONE ||
        config->isa < OUTFLANK_ISA_BEST || config->isa > OUTFLANK_ISA_SIMD128 ||
        (config->hash_bytes != 0 && config->hash_bytes < OUTFLANK_MIN_HASH_BYTES) ||
        config->hash_bytes > OUTFLANK_MAX_HASH_BYTES || (!config->weights && config->weights_size))
        return OUTFLANK_ERROR_ARGUMENT;
    if (!outflank_isa_available(config->isa))
        return OUTFLANK_ERROR_UNSUPPORTED;
    config->isa = entry_points_for(config->isa)->isa;
    if (config->threads == 0)
        config->threads = outflank_default_threads();
    if (config->hash_bytes == 0)
        config->hash_bytes = default_hash_bytes(config->threads, 1);
    /* Pages are promised lazily, so a table that cannot fit would fail only by a kill. */
    return config->hash_bytes > usable_memory() ? OUTFLANK_ERROR_MEMORY : OUTFLANK_OK;
}

static const Weights *copy_weights(outflank_solver *solver, const void *bytes) {
    Weights *copy = pages_allocate(sizeof *copy);
    if (copy)
        atomic_store(&solver->own_weights, memcpy(copy, bytes, sizeof *copy));
    return copy;
}

static outflank_status adopt_weights(outflank_solver *solver, const void *bytes, size_t size) {
    if (size != sizeof(Weights))
        return OUTFLANK_ERROR_WEIGHTS;
    const Weights *weights = copy_weights(solver, bytes);
    if (!weights)
        return OUTFLANK_ERROR_MEMORY;
    return weights_intact(weights) ? OUTFLANK_OK : OUTFLANK_ERROR_WEIGHTS;
}

bool outflank_weights_outdated(const void *weights, size_t size) {
    return weights && weights_outdated(weights, size);
}

const Weights *solver_weights(outflank_solver *solver, int empties) {
    outflank_solver *owner = solver->parent ? solver->parent : solver;
    const Weights *weights = atomic_load(&owner->own_weights);
    if (!weights &&
        (empties >= COPY_PAYS_FROM_EMPTIES || solver->nodes_searched >= COPY_PAYS_FROM_NODES) &&
        !atomic_exchange(&owner->copying_weights, true) &&
        usable_memory() / ROOM_FOR_COPIES >= sizeof(Weights))
        weights = copy_weights(owner, &builtin_weights);
    return weights ? weights : &builtin_weights;
}

Evaluator solver_evaluator(const outflank_solver *solver) {
    const Weights *weights = atomic_load(&(solver->parent ? solver->parent : solver)->own_weights);
    return (Evaluator){solver->entry_points->search, weights ? weights : &builtin_weights,
                       &solver->tuning};
}

outflank_status outflank_solver_create(const outflank_config *wanted, outflank_solver **created) {
    if (!created)
        return OUTFLANK_ERROR_ARGUMENT;
    *created = NULL;
    outflank_config config;
    if (!sized_read(&config, sizeof config, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = resolve_config(&config);
    if (status != OUTFLANK_OK)
        return status;
    outflank_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return OUTFLANK_ERROR_MEMORY;
    solver->config = config;
    solver->config.weights = NULL;
    solver->config.weights_size = 0;
    solver->cpus = runtime_cpus();
    solver->entry_points = entry_points_for(config.isa);
    solver->tuning = default_tuning();
    if (config.weights)
        status = adopt_weights(solver, config.weights, config.weights_size);
    if (status == OUTFLANK_OK)
        *created = solver;
    else
        outflank_solver_destroy(solver);
    return status;
}

void solver_drop_lanes(outflank_solver *solver) {
    for (int i = 0; solver->lanes && i < solver->config.threads; i++)
        outflank_solver_destroy(solver->lanes[i]);
    free(solver->lanes);
    solver->lanes = NULL;
}

void solver_drop_tables(outflank_solver *solver) {
    solver_drop_lanes(solver);
    searcher_destroy(solver->searcher);
    solver->searcher = NULL;
}

void outflank_solver_destroy(outflank_solver *solver) {
    if (!solver)
        return;
    team_destroy(solver->team);
    solver_drop_tables(solver);
    pages_free(atomic_load(&solver->own_weights), sizeof(Weights));
    free(solver);
}

outflank_status outflank_solver_config(const outflank_solver *solver, outflank_config *config) {
    if (!solver || !sized_valid(config))
        return OUTFLANK_ERROR_ARGUMENT;
    sized_write(config, &solver->config, sizeof solver->config);
    return OUTFLANK_OK;
}

void outflank_cancel(outflank_solver *solver) {
    if (solver)
        atomic_store(&solver->cancelled, true);
}

void outflank_resume(outflank_solver *solver) {
    if (solver)
        atomic_store(&solver->cancelled, false);
}

bool solver_cancelled(const outflank_solver *solver) {
    return atomic_load(&solver->cancelled) || (solver->parent && solver_cancelled(solver->parent));
}

bool solver_claim(outflank_solver *solver) {
    return !atomic_exchange_explicit(&solver->busy, true, memory_order_acquire);
}

outflank_status solver_claim_for(outflank_solver *solver, const outflank_position *position) {
    outflank_status status = outflank_check_position(position);
    return status == OUTFLANK_OK && !solver_claim(solver) ? OUTFLANK_ERROR_BUSY : status;
}

void solver_release(outflank_solver *solver) {
    atomic_store_explicit(&solver->busy, false, memory_order_release);
}

outflank_status solver_team(outflank_solver *solver, Team **team) {
    if (solver->team && !team_alive(solver->team)) {
        team_destroy(solver->team);
        solver->team = NULL;
    }
    outflank_status status = OUTFLANK_OK;
    if (!solver->team)
        status = team_create(solver->config.threads, solver->config.bind, &solver->team);
    *team = solver->team;
    return status;
}
