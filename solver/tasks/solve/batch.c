/* Arrays of positions, shared out among the lanes. */
#include "outflank/batch.h"

#include <stdatomic.h>
#include <string.h>

#include "base/clock.h"
#include "base/sized.h"
#include "solver/solver.h"

#define REPEATABLE_LANE_BYTES ((uint64_t)64 << 20)

typedef struct BatchJob {
    outflank_solver *solver;
    outflank_batch batch;
    outflank_request request;
    double last_report;
    atomic_size_t next;
    atomic_size_t done;
    atomic_int failure; /* an outflank_status; the lanes stop at the first */
} BatchJob;

static outflank_position position_at(const outflank_batch *batch, size_t index) {
    return (outflank_position){batch->black[index], batch->white[index],
                               batch->side ? batch->side[index] : OUTFLANK_BLACK};
}

static outflank_status check_entries(const outflank_batch *batch, size_t *refused) {
    for (size_t i = 0; i < batch->count; i++) {
        outflank_position position = position_at(batch, i);
        outflank_status status = outflank_check_position(&position);
        if (batch->window_lower && batch->window_lower[i] >= batch->window_upper[i])
            status = OUTFLANK_ERROR_ARGUMENT;
        if (status == OUTFLANK_OK)
            continue;
        if (refused)
            *refused = i;
        return status;
    }
    return OUTFLANK_OK;
}

static void store_line(uint8_t *line, const outflank_result *result) {
    memset(line, OUTFLANK_NO_MOVE, OUTFLANK_MAX_PLIES);
    memcpy(line, result->pv, result->pv_length);
}

static void store_move_bounds(int8_t *squares, const outflank_result *result, bool upper) {
    memset(squares, OUTFLANK_NO_SCORE, 64);
    for (int i = 0; i < result->move_count; i++) {
        outflank_move_score scored = result->moves[i];
        if (scored.move != OUTFLANK_PASS)
            squares[scored.move] = (int8_t)(upper ? scored.upper : scored.lower);
    }
}

static void store_result(const outflank_batch *batch, size_t index, const outflank_result *result) {
    if (batch->outcome)
        batch->outcome[index] = (uint8_t)result->outcome;
    if (batch->lower)
        batch->lower[index] = (int8_t)result->lower;
    if (batch->upper)
        batch->upper[index] = (int8_t)result->upper;
    if (batch->estimate)
        batch->estimate[index] = (int8_t)result->estimate;
    if (batch->move)
        batch->move[index] = (uint8_t)result->move;
    if (batch->nodes)
        batch->nodes[index] = result->nodes;
    if (batch->best_moves)
        batch->best_moves[index] = result->best_moves;
    if (batch->pv)
        store_line(batch->pv + index * OUTFLANK_MAX_PLIES, result);
    if (batch->move_lower)
        store_move_bounds(batch->move_lower + index * 64, result, false);
    if (batch->move_upper)
        store_move_bounds(batch->move_upper + index * 64, result, true);
}

static void store_unsolved(const outflank_batch *batch, size_t index) {
    outflank_result result = {
        .outcome = OUTFLANK_OUTCOME_STOPPED, .lower = -64, .upper = 64, .move = OUTFLANK_NO_MOVE};
    outflank_position position = position_at(batch, index);
    uint64_t legal = batch->move_lower || batch->move_upper ? outflank_legal_moves(&position) : 0;
    for (int square = 0; legal; square++, legal >>= 1)
        if (legal & 1)
            result.moves[result.move_count++] = (outflank_move_score){square, -64, 64, 0};
    store_result(batch, index, &result);
}

static outflank_status solve_entry(const BatchJob *job, outflank_solver *lane, size_t index) {
    const outflank_batch *batch = &job->batch;
    outflank_position position = position_at(batch, index);
    outflank_request request = job->request;
    if (batch->window_lower) {
        request.flags |= OUTFLANK_WINDOW;
        request.window_lower = (int32_t)batch->window_lower[index];
        request.window_upper = (int32_t)batch->window_upper[index];
    }
    outflank_result result;
    result.size = sizeof result;
    outflank_status status = outflank_solve(lane, &position, &request, &result);
    if (status != OUTFLANK_OK) {
        store_unsolved(batch, index);
        return status;
    }
    store_result(batch, index, &result);
    bool cancelled = result.outcome == OUTFLANK_OUTCOME_STOPPED && solver_cancelled(lane);
    return cancelled ? OUTFLANK_STOPPED : OUTFLANK_OK;
}

static void report_progress(void *user) {
    BatchJob *job = user;
    job->last_report = clock_seconds();
    job->batch.progress(atomic_load(&job->done), job->batch.user);
}

static void run_lane(outflank_solver *lane, int lane_index, void *user) {
    (void)lane_index;
    BatchJob *job = user;
    /* The only lane is the caller's thread, and short solves end before their first tick. */
    bool reports = job->batch.progress && job->solver->config.threads == 1;
    while (atomic_load(&job->failure) == OUTFLANK_OK) {
        size_t index = atomic_fetch_add(&job->next, 1);
        if (index >= job->batch.count)
            return;
        outflank_status status = solve_entry(job, lane, index);
        if (status != OUTFLANK_OK)
            atomic_compare_exchange_strong(&job->failure, &(int){OUTFLANK_OK}, status);
        atomic_fetch_add(&job->done, 1);
        if (reports && clock_seconds() - job->last_report >= TICK_SECONDS)
            report_progress(job);
    }
}

static bool read_job(BatchJob *job, const outflank_batch *wanted, const outflank_request *request) {
    const outflank_batch *batch = &job->batch;
    if (!job->solver || !wanted || !sized_read(&job->batch, sizeof job->batch, wanted) ||
        !sized_read(&job->request, sizeof job->request, request))
        return false;
    job->request.progress = NULL;
    job->request.flags &= ~(OUTFLANK_NO_PV | OUTFLANK_ALL_MOVES | OUTFLANK_BEST_MOVES);
    job->request.flags |= (batch->pv ? 0 : OUTFLANK_NO_PV) |
                          (batch->best_moves ? OUTFLANK_BEST_MOVES : 0) |
                          (batch->move_lower || batch->move_upper ? OUTFLANK_ALL_MOVES : 0);
    return (batch->count == 0 || (batch->black && batch->white)) &&
           !batch->window_lower == !batch->window_upper;
}

outflank_status outflank_solve_batch(outflank_solver *solver, const outflank_batch *batch,
                                     const outflank_request *request, size_t *refused) {
    BatchJob job = {.solver = solver, .last_report = clock_seconds()};
    if (!read_job(&job, batch, request))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = check_entries(&job.batch, refused);
    if (status != OUTFLANK_OK || job.batch.count == 0)
        return status;
    status =
        outflank_run_lanes(solver, run_lane, job.batch.progress ? report_progress : NULL, &job);
    for (size_t i = atomic_load(&job.next); i < job.batch.count; i++)
        store_unsolved(&job.batch, i);
    return status == OUTFLANK_OK ? (outflank_status)atomic_load(&job.failure) : status;
}

outflank_status outflank_make_repeatable(outflank_config *config) {
    outflank_config wanted;
    if (!config || !sized_read(&wanted, sizeof wanted, config))
        return OUTFLANK_ERROR_ARGUMENT;
    /* A solver costs nothing until it is used, and knows the defaults. */
    outflank_config limits = {
        .size = sizeof limits, .threads = wanted.threads, .hash_bytes = wanted.hash_bytes};
    outflank_solver *trial = NULL;
    outflank_status status = outflank_solver_create(&limits, &trial);
    if (status != OUTFLANK_OK)
        return status;
    uint64_t ceiling = trial->config.hash_bytes;
    uint64_t lane_bytes = ceiling < REPEATABLE_LANE_BYTES ? ceiling : REPEATABLE_LANE_BYTES;
    wanted.threads = trial->config.threads;
    outflank_solver_destroy(trial);
    if ((uint64_t)wanted.threads > ceiling / lane_bytes)
        wanted.threads = (int32_t)(ceiling / lane_bytes);
    wanted.hash_bytes = lane_bytes * (uint64_t)wanted.threads;
    sized_write(config, &wanted, sizeof wanted);
    return OUTFLANK_OK;
}
