/* A solve is mostly two proofs: that the score is no more than it is, and no less. This guesses the
 * score, plans the first rounds of each proof, and sums the evaluator's costs where the plan ends.
 * Those costs are learned from the real search, so little is left to fit. */
#include "solver/cost.h"

#include <stdlib.h>

#include "board/moves.h"
#include "solver/survey.h"
#include "solver/window.h"

/* The log of the real nodes over the planned ones, as a line in the empties. It stands for the
 * selective passes, wrong guesses and transpositions. bench/predictions says how to refit it. */
#define EXCESS_AT_20 0.40
#define EXCESS_PER_EMPTY 0.012
#define EXCESS_PER_DISC (-0.012) /* of the bound that is proven */

/* Likewise, the log of the factor within which four in five predictions fall. */
#define DOUBT_AT_20 0.62
#define DOUBT_PER_EMPTY 0.008
#define DOUBT_PER_DISC 0.008 /* of the likely score */

/* The first line is level outside these sizes. */
enum { FITTED_FROM = 14, FITTED_TO = 40 };
#define MOST_FITTED_NODES 1e10

enum { LOPSIDED = 36, THIN_FROM = 30, FEWEST_THIN_NODES = 20000, MOST_THIN_NODES = 50000000 };

/* The evaluator has learned no costs below this size. Each empty square there doubles them. */
enum { COSTS_FROM = 7 };

static int take_move(Bits *moves) {
    return *moves ? take_bit(moves) : PASS;
}

static double likely_score(const outflank_solver *solver, Board board, int depth, double alpha,
                           double beta) {
    if (depth == 0 || board_game_over(board))
        return survey_impression(solver, board, 1).value;
    double best = -INFINITY;
    Bits moves = board_moves(board);
    do {
        Board child = board_play(board, take_move(&moves));
        best = fmax(best, -likely_score(solver, child, depth - 1, -beta, -fmax(alpha, best)));
    } while (moves && best < beta);
    return best;
}

static double nodes_below(const outflank_solver *solver, Board board, int alpha, int rounds);

/* One move proves a score above alpha: the cheapest that is likely to be good enough. */
static double nodes_above(const outflank_solver *solver, Board board, int alpha, int rounds) {
    if (board_game_over(board))
        return 1;
    Board chosen = board;
    double best_rank = INFINITY;
    Bits moves = board_moves(board);
    do {
        Board child = board_play(board, take_move(&moves));
        double rank = survey_impression(solver, child, -alpha).rank;
        if (rank < best_rank) {
            best_rank = rank;
            chosen = child;
        }
    } while (moves);
    return nodes_below(solver, chosen, -alpha, rounds);
}

/* A round is every move, each met by one answer. */
static double nodes_below(const outflank_solver *solver, Board board, int alpha, int rounds) {
    if (board_game_over(board))
        return 1;
    if (board_empties(board) < COSTS_FROM)
        return ldexp(1, board_empties(board));
    if (rounds == 0)
        return exp(survey_impression(solver, board, alpha).log_nodes);
    double nodes = 1;
    Bits moves = board_moves(board);
    do
        nodes += nodes_above(solver, board_play(board, take_move(&moves)), -alpha, rounds - 1);
    while (moves);
    return nodes;
}

/* The effort grows with the size, and stays a small part of the solve's. */
static SolveCost planned_cost(const outflank_solver *solver, Board board, Window window,
                              int further_rounds) {
    if (board_game_over(board))
        return (SolveCost){1, board_final_score(board)};
    int empties = board_empties(board);
    int depth = 2 * clamp_int((empties - 8) / 6, 0, 2);
    int rounds = clamp_int((empties - 12) / 4, 0, 2) + further_rounds;
    double value = likely_score(solver, board, depth, -INFINITY, INFINITY);
    int score = clamp_int(2 * (int)lround(value / 2), -MAX_SCORE, MAX_SCORE);

    double nodes = 0;
    int floor_alpha = min_int(score - 1, (window.upper - 1) | 1);
    int ceiling_alpha = max_int(score + 1, window.lower | 1);
    if (score > window.lower && floor_alpha > -MAX_SCORE)
        nodes += nodes_above(solver, board, floor_alpha, rounds);
    if (score < window.upper && ceiling_alpha < MAX_SCORE)
        nodes += nodes_below(solver, board, ceiling_alpha, rounds);
    int beyond_20 = clamp_int(empties, FITTED_FROM, FITTED_TO) - 20;
    double excess = EXCESS_AT_20 + EXCESS_PER_EMPTY * beyond_20 +
                    EXCESS_PER_DISC * min_int(abs(floor_alpha), abs(ceiling_alpha));
    return (SolveCost){1 + nodes * exp(excess), score};
}

/* In a rout, or where a large position has a small proof, the cost hangs on moves that only a
 * longer plan finds. */
static SolveCost board_cost(const outflank_solver *solver, Board board, Window window, Care care) {
    SolveCost cost = planned_cost(solver, board, window, 0);
    if (care == CAREFULLY && board_empties(board) >= THIN_FROM && cost.nodes < MOST_THIN_NODES)
        return planned_cost(solver, board, window, cost.nodes < FEWEST_THIN_NODES ? 1 : 2);
    if (care == CAREFULLY && abs(cost.estimate) >= LOPSIDED && cost.nodes >= FEWEST_THIN_NODES)
        return planned_cost(solver, board, window, board_empties(board) < THIN_FROM);
    return cost;
}

/* A window never needs more than the exact score does, whose proofs decide it too. */
static SolveCost window_cost(const outflank_solver *solver, Board board, Window window, Care care) {
    SolveCost cost = board_cost(solver, board, window, care);
    if (window.lower > -MAX_SCORE || window.upper < MAX_SCORE)
        cost.nodes = fmin(cost.nodes,
                          board_cost(solver, board, window_of(&(outflank_request){0}), care).nodes);
    return cost;
}

double cost_doubt(SolveCost cost, int empties) {
    return cost.nodes <= 1
               ? 1
               : exp(DOUBT_AT_20 + DOUBT_PER_EMPTY * (max_int(empties, FITTED_FROM) - 20) +
                     DOUBT_PER_DISC * abs(cost.estimate));
}

bool is_extrapolated(SolveCost cost, int empties) {
    return empties > FITTED_TO || cost.nodes > MOST_FITTED_NODES;
}

SolveCost predict_cost(const outflank_solver *solver, Board board, const outflank_request *request,
                       Care care) {
    Window window = window_of(request);
    if (!(request->flags & OUTFLANK_ALL_MOVES) || board_game_over(board))
        return window_cost(solver, board, window, care);
    SolveCost sum = {1, -MAX_SCORE};
    Bits moves = board_moves(board);
    do {
        SolveCost reply = window_cost(solver, board_play(board, take_move(&moves)),
                                      window_for_child(window), QUICKLY);
        sum = (SolveCost){sum.nodes + reply.nodes, max_int(sum.estimate, -reply.estimate)};
    } while (moves);
    return sum;
}
