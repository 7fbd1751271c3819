/* A solve is mostly two proofs: that the score is no more than it is, and no less. This guesses the
 * score, plans the first rounds of each proof, and sums the evaluator's costs where the plan ends.
 * Those costs are learned from the real search, so little is left to fit. */
#include "tasks/predict/cost.h"

#include <math.h>
#include <stdlib.h>

#include "board/moves.h"
#include "driver/mtdf.h"
#include "tasks/predict/static_evaluation.h"

/* The log of the real nodes over the planned ones, as a line in the empties. It stands for the
 * selective levels, wrong guesses and transpositions. bench/predictions says how to refit it. */
#define EXCESS_AT_20 0.40
#define EXCESS_PER_EMPTY 0.012
#define EXCESS_PER_DISC (-0.012) /* of the bound that is proven */

/* Likewise, the log of the factor within which four in five predictions fall. */
#define ERROR_AT_20 0.62
#define ERROR_PER_EMPTY 0.008
#define ERROR_PER_DISC 0.008 /* of the likely score */

/* Outside these sizes, the excess is that of the nearest one. */
enum { FITTED_FROM = 14, FITTED_TO = 40 };
#define MOST_FITTED_NODES 1e10

enum { LOPSIDED = 36, THIN_FROM = 30, FEWEST_THIN_NODES = 20000, MOST_THIN_NODES = 50000000 };

/* The evaluator has learned no costs below this size. Each empty square there doubles them. */
enum { COSTS_FROM = 7 };

static int take_move(Bits *moves) {
    return *moves ? take_bit(moves) : PASS;
}

static double likely_score(const Evaluator *evaluator, Board board, int depth, double alpha,
                           double beta) {
    if (depth == 0 || board_game_over(board))
        return evaluate_statically(evaluator, board, 1).value;
    double best = -INFINITY;
    Bits moves = board_moves(board);
    do {
        Board child = board_play(board, take_move(&moves));
        best = fmax(best, -likely_score(evaluator, child, depth - 1, -beta, -fmax(alpha, best)));
    } while (moves && best < beta);
    return best;
}

static double nodes_below(const Evaluator *evaluator, Board board, int alpha, int rounds);

/* One move proves a score above alpha: the cheapest that is likely to be good enough. */
static double nodes_above(const Evaluator *evaluator, Board board, int alpha, int rounds) {
    if (board_game_over(board))
        return 1;
    Board chosen = board;
    double lowest_key = INFINITY;
    Bits moves = board_moves(board);
    do {
        Board child = board_play(board, take_move(&moves));
        double key = evaluate_statically(evaluator, child, -alpha).sort_key;
        if (key < lowest_key) {
            lowest_key = key;
            chosen = child;
        }
    } while (moves);
    return nodes_below(evaluator, chosen, -alpha, rounds);
}

/* A round is every move, each met by one answer. */
static double nodes_below(const Evaluator *evaluator, Board board, int alpha, int rounds) {
    if (board_game_over(board))
        return 1;
    if (board_empties(board) < COSTS_FROM)
        return ldexp(1, board_empties(board));
    if (rounds == 0)
        return exp(evaluate_statically(evaluator, board, alpha).log_nodes_below);
    double nodes = 1;
    Bits moves = board_moves(board);
    do
        nodes += nodes_above(evaluator, board_play(board, take_move(&moves)), -alpha, rounds - 1);
    while (moves);
    return nodes;
}

/* Larger positions get a deeper guess and more rounds, which stay a small part of their solve. */
static SolveCost planned_cost(const Evaluator *evaluator, Board board, Window window,
                              int further_rounds) {
    if (board_game_over(board))
        return (SolveCost){1, board_final_score(board)};
    int empties = board_empties(board);
    int depth = 2 * clamp_int((empties - 8) / 6, 0, 2);
    int rounds = clamp_int((empties - 12) / 4, 0, 2) + further_rounds;
    double value = likely_score(evaluator, board, depth, -INFINITY, INFINITY);
    int score = clamp_int(2 * (int)lround(value / 2), -MAX_SCORE, MAX_SCORE);

    double nodes = 0;
    int floor_alpha = min_int(score - 1, (window.upper - 1) | 1);
    int ceiling_alpha = max_int(score + 1, window.lower | 1);
    if (score > window.lower && floor_alpha > -MAX_SCORE)
        nodes += nodes_above(evaluator, board, floor_alpha, rounds);
    if (score < window.upper && ceiling_alpha < MAX_SCORE)
        nodes += nodes_below(evaluator, board, ceiling_alpha, rounds);
    int beyond_20 = clamp_int(empties, FITTED_FROM, FITTED_TO) - 20;
    double excess = EXCESS_AT_20 + EXCESS_PER_EMPTY * beyond_20 +
                    EXCESS_PER_DISC * min_int(abs(floor_alpha), abs(ceiling_alpha));
    return (SolveCost){1 + nodes * exp(excess), score};
}

/* In a lopsided position, or where a large position has a small proof, the cost hangs on moves that
 * only a longer plan finds. */
static SolveCost board_cost(const Evaluator *evaluator, Board board, Window window, Effort effort) {
    SolveCost cost = planned_cost(evaluator, board, window, 0);
    if (effort == THOROUGH && board_empties(board) >= THIN_FROM && cost.nodes < MOST_THIN_NODES)
        return planned_cost(evaluator, board, window, cost.nodes < FEWEST_THIN_NODES ? 1 : 2);
    if (effort == THOROUGH && abs(cost.estimate) >= LOPSIDED && cost.nodes >= FEWEST_THIN_NODES)
        return planned_cost(evaluator, board, window, board_empties(board) < THIN_FROM);
    return cost;
}

/* The exact score decides any window, so a window never costs more. */
static SolveCost window_cost(const Evaluator *evaluator, Board board, Window window,
                             Effort effort) {
    SolveCost cost = board_cost(evaluator, board, window, effort);
    if (window.lower > -MAX_SCORE || window.upper < MAX_SCORE)
        cost.nodes = fmin(cost.nodes, board_cost(evaluator, board, full_window(), effort).nodes);
    return cost;
}

double nodes_at_worst(Board board) {
    return pow(2.5, board_empties(board));
}

double error_factor(SolveCost cost, int empties) {
    return cost.nodes <= 1
               ? 1
               : exp(ERROR_AT_20 + ERROR_PER_EMPTY * (max_int(empties, FITTED_FROM) - 20) +
                     ERROR_PER_DISC * abs(cost.estimate));
}

bool is_extrapolated(SolveCost cost, int empties) {
    return empties > FITTED_TO || cost.nodes > MOST_FITTED_NODES;
}

SolveCost predict_cost(const Evaluator *evaluator, Board board, const outflank_request *request,
                       Effort effort) {
    Window window = window_of(request);
    if (!(request->flags & OUTFLANK_ALL_MOVES) || board_game_over(board))
        return window_cost(evaluator, board, window, effort);
    SolveCost sum = {1, -MAX_SCORE};
    Bits moves = board_moves(board);
    do {
        SolveCost reply = window_cost(evaluator, board_play(board, take_move(&moves)),
                                      window_for_child(window), QUICK);
        sum = (SolveCost){sum.nodes + reply.nodes, max_int(sum.estimate, -reply.estimate)};
    } while (moves);
    return sum;
}
