/* A stop at a chosen node. This file's watch takes the place of the library's at link time. */
#include "support/testing.h"

#include "board/moves.h"
#include "driver/result.h"
#include "solver/solve.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "support/verdict.h"

enum { GAMES = 9 };

static atomic_long polls_to_go;
static Board sabotaged;
static void (*at_later_polls)(void *worker);

/* It never sets `next_check`, so every poll comes here. */
void worker_check_watch(Worker *worker) {
    atomic_store(&worker->published_nodes, worker->nodes);
    worker_keep_house(worker);
    if (at_later_polls && atomic_load(&polls_to_go) < -1)
        at_later_polls(worker);
    if (atomic_fetch_sub(&polls_to_go, 1) == 0)
        scheduler_stop(worker->thread.scheduler);
}

static outflank_result checked_solve(outflank_solver *solver, Board board, outflank_request request,
                                     long polls) {
    atomic_store(&polls_to_go, polls);
    outflank_result result = prove_board(solver, board, request);
    check_form(board, &request, &result);
    check_truth(board, &result);
    return result;
}

/* Stops come closer together towards the end, where the moves and the line are found. The table is
 * then kept, so that anything stored after a stop reaches the next answer. */
static int stop_throughout(outflank_solver *solver, Board board, outflank_request request) {
    outflank_request again = {.flags = request.flags | OUTFLANK_KEEP_TABLE};
    checked_solve(solver, board, request, -1);
    long polls = -1 - atomic_load(&polls_to_go);
    int stops = 0;
    for (long early = 1; early <= polls; early += 1 + early / 2) {
        stops += checked_solve(solver, board, request, polls - early).outcome ==
                 OUTFLANK_OUTCOME_STOPPED;
        assert_int_equal(checked_solve(solver, board, again, -1).outcome, OUTFLANK_OUTCOME_EXACT);
    }
    return stops;
}

TEST(a_stop_at_any_stage_leaves_only_what_is_true) {
    static const uint32_t flags[] = {OUTFLANK_BEST_MOVES, OUTFLANK_ALL_MOVES | OUTFLANK_NO_PV,
                                     OUTFLANK_ALL_MOVES};
    Random random = {5};
    for (int game = 0; game < GAMES; game++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, game < GAMES - 3 ? 1 : 3, 1 << 16);
        use_every_layer(solver);
        outflank_request request = {.flags = flags[game % COUNT_OF(flags)]};
        assert_true(stop_throughout(solver, played_board(&random, 11), request) > 0);
        outflank_solver_destroy(solver);
    }
}

/* Below the table only a pass polls, so here nearly every stop lands inside a cached node. A false
 * line seldom changes an answer, hence the many games. */
TEST(a_stop_leaves_nothing_false_in_the_cache) {
    Random random = {6};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 16);
    solver->tuning.list_from = 6;
    for (int game = 0; game < 12 * GAMES; game++)
        assert_true(stop_throughout(solver, played_board(&random, 11), (outflank_request){0}) > 0);
    outflank_solver_destroy(solver);
}

/* It waits for a first proof: the root has then been probed, so only its store can notice. */
static void store_false_bound(void *context) {
    Worker *worker = context;
    if (worker->table.arrivals == 0)
        return;
    table_store(&worker->table, sabotaged, entry_from_search(MAX_SCORE, MAX_SCORE - 1, 0, 1));
}

/* As faulty memory might, a false bound turns up in the table while its node is being searched. */
TEST(proofs_that_disagree_are_an_error_and_are_forgotten) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    sabotaged = played_board(&(Random){5}, 15);
    outflank_request request = {.size = sizeof request,
                                .flags = OUTFLANK_WINDOW | OUTFLANK_KEEP_TABLE,
                                .window_lower = 40,
                                .window_upper = 42};
    outflank_result result = {.size = sizeof result};
    atomic_store(&polls_to_go, -1);
    at_later_polls = store_false_bound;
    assert_int_equal(solver_prove(solver, sabotaged, &request, &result),
                     OUTFLANK_ERROR_CONTRADICTION);
    at_later_polls = NULL;
    assert_int_equal(checked_solve(solver, sabotaged, request, -1).outcome, OUTFLANK_OUTCOME_BOUND);
    outflank_solver_destroy(solver);
}

/* The midgame search may run again after bounds are proven, and knows nothing of them. */
TEST(no_estimate_lies_outside_its_bounds) {
    Goal children[] = {{.reached_by = 1, .lower = 2, .upper = 64, .estimate = {-10}},
                       {.reached_by = 2, .lower = -64, .upper = -4}};
    Goal root = {.lower = 4, .upper = 64, .children = children, .child_count = 2};
    outflank_result result = result_of_goals(&root, false);
    assert_int_equal(result.estimate, 4);
    assert_int_equal(result.moves[0].estimate, 4);
    assert_int_equal(result.moves[1].estimate, -2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_estimate_lies_outside_its_bounds),
        cmocka_unit_test(a_stop_at_any_stage_leaves_only_what_is_true),
        cmocka_unit_test(a_stop_leaves_nothing_false_in_the_cache),
        cmocka_unit_test(proofs_that_disagree_are_an_error_and_are_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
