/* Finds the moves of a strategy with a solver. */
#include "base/sized.h"
#include "solver/solver.h"
#include "tasks/certificate/strategy.h"

/* Small leaves are quicker to verify, and large ones keep the file of a large record in bounds. */
enum { SMALLEST_DEFAULT_LEAF = 12, LARGEST_DEFAULT_LEAF = 22, LEAVES_GROW_FROM = 28 };

#define LARGEST_INDEX 999999999999999

typedef struct Certifier {
    outflank_solver *solver;
    outflank_certify_request request;
    uint64_t steps;
    double next_report;
} Certifier;

static void report_progress(Certifier *certifier) {
    if (!certifier->request.progress || clock_seconds() < certifier->next_report)
        return;
    certifier->request.progress(certifier->steps, certifier->request.user);
    certifier->next_report = clock_seconds() + TICK_SECONDS;
}

static void follow_search(const outflank_progress *progress, void *certifier) {
    (void)progress;
    report_progress(certifier);
}

static outflank_status step_written(void *context, uint64_t steps) {
    Certifier *certifier = context;
    certifier->steps = steps;
    if (steps % 256 == 0)
        report_progress(certifier);
    return solver_cancelled(certifier->solver) ? OUTFLANK_STOPPED : OUTFLANK_OK;
}

/* The table usually knows the move, and the search finds one again if it does not. */
static bool recall_move(outflank_solver *solver, Board board, int bound, int *move) {
    if (!solver_claim(solver))
        return false;
    const Searcher *searcher = solver->searcher;
    if (searcher && searcher->worker_count > 0) {
        Entry known = table_probe(&searcher->workers[0]->table, board);
        *move = known.lower >= bound ? known.move : NO_MOVE;
    }
    solver_release(solver);
    return *move != NO_MOVE;
}

static outflank_status search_move(Certifier *certifier, const outflank_position *position,
                                   int bound, int *move) {
    outflank_request request = {.size = sizeof request,
                                .flags = OUTFLANK_WINDOW | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE,
                                .window_lower = bound - 1,
                                .window_upper = bound,
                                .progress = certifier->request.progress ? follow_search : NULL,
                                .user = certifier};
    outflank_result result = {.size = sizeof result};
    outflank_status status = outflank_solve(certifier->solver, position, &request, &result);
    if (status != OUTFLANK_OK)
        return status;
    *move = result.move;
    if (result.outcome == OUTFLANK_OUTCOME_STOPPED)
        return OUTFLANK_STOPPED;
    return result.lower >= bound ? OUTFLANK_OK : OUTFLANK_ERROR_CONTRADICTION;
}

static outflank_status check_move(outflank_position position, int move) {
    return outflank_play(&position, move);
}

static outflank_status find_move(void *context, const outflank_position *position, int bound,
                                 int *move) {
    Certifier *certifier = context;
    const outflank_certify_request *request = &certifier->request;
    *move = NO_MOVE;
    outflank_status status =
        request->advise ? request->advise(position, bound, move, request->user) : OUTFLANK_OK;
    if (status != OUTFLANK_OK)
        return status;
    return *move != NO_MOVE || recall_move(certifier->solver, board_of(position), bound, move)
               ? check_move(*position, *move)
               : search_move(certifier, position, bound, move);
}

static int leaf_empties(const outflank_certify_request *request,
                        const outflank_position *position) {
    if (request->flags & OUTFLANK_CERTIFY_LEAF_EMPTIES)
        return request->leaf_empties;
    return clamp_int(SMALLEST_DEFAULT_LEAF + (outflank_empties(position) - LEAVES_GROW_FROM) / 2,
                     SMALLEST_DEFAULT_LEAF, LARGEST_DEFAULT_LEAF);
}

static bool read_request(outflank_certify_request *request,
                         const outflank_certify_request *wanted) {
    return sized_read(request, sizeof *request, wanted) &&
           !(request->flags & ~OUTFLANK_CERTIFY_LEAF_EMPTIES) && request->leaf_empties >= 0 &&
           request->leaf_empties <= 64 && request->index <= LARGEST_INDEX;
}

outflank_status outflank_certify(outflank_solver *solver, const outflank_position *position,
                                 const outflank_result *result,
                                 const outflank_certify_request *wanted,
                                 outflank_certificate *certificate) {
    Certifier certifier = {.solver = solver, .next_report = clock_seconds() + TICK_SECONDS};
    const outflank_certify_request *request = &certifier.request;
    if (!solver || !certificate || !read_request(&certifier.request, wanted) ||
        !sized_valid(result) || result->lower < -MAX_SCORE || result->lower > result->upper ||
        result->upper > MAX_SCORE)
        return OUTFLANK_ERROR_ARGUMENT;
    if (result->outcome == OUTFLANK_OUTCOME_ASSUMED)
        return OUTFLANK_ERROR_UNSOUND;
    outflank_status status = outflank_check_position(position);
    if (status == OUTFLANK_OK && result->move != NO_MOVE)
        status = check_move(*position, result->move);
    if (status != OUTFLANK_OK)
        return status;
    StrategyRequest strategy = {.index = request->index ? request->index : certificate->records + 1,
                                .position = *position,
                                .lower = result->lower,
                                .upper = result->upper,
                                .move = result->move,
                                .leaf_empties = leaf_empties(request, position),
                                .find_move = find_move,
                                .step_written = step_written,
                                .context = &certifier};
    return write_strategy(&strategy, certificate);
}
