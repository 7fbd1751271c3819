#include "train/descent.h"

#include <math.h>

/* Above 0, and up to 1. */
static double random_share(Random *random) {
    return (random_below(random, 1 << 20) + 1.0) / (1 << 20);
}

/* One side plays a few random moves, since people also solve games that are long lost. */
static void blunder(Descent *descent, int fewest_empties) {
    const Bench *bench = descent->bench;
    for (int count = 1 + random_below(descent->random, 4); count > 0; count--) {
        Bits moves = bench->routines->moves(descent->board);
        int empties = board_empties(descent->board) - 2;
        if (!moves || empties < fewest_empties)
            return;
        Board board = bench_play(bench, descent->board, random_square(descent->random, moves));
        descent->board = play_on(bench, descent->guide, descent->random, board, empties, 0);
    }
}

void descent_begin(Descent *descent, const Roots *roots, int empties) {
    Random *random = descent->random;
    int fewest = max_int(empties + 1, FEWEST_ROOT_EMPTIES);
    int most = min_int(max_int(empties + 6, 30), MOST_ROOT_EMPTIES);
    int start = fewest + random_below(random, most - fewest + 1);
    descent->board =
        roots->games[random_next(random) % roots->count].boards[start - FEWEST_ROOT_EMPTIES];
    if (random_below(random, 3) == 0)
        blunder(descent, empties + 1);
    int value = bench_evaluate(descent->bench, descent->guide, descent->board).value / DISC;
    descent->alpha = clamp_int((value + random_below(random, 9) - 4) | 1, -63, 63);
}

int child_rank(const Bench *bench, const Weights *weights, Board child, int alpha) {
    const Tuning *tuning = &bench->worker->tuning;
    ProofEstimate proof = proof_estimate_of(tuning, bench_evaluate(bench, weights, child),
                                            board_empties(child), -alpha);
    return proof_rank(tuning, &proof, bench->routines->moves(child));
}

static Refutation find_refutation(const Descent *descent, Board board, int alpha) {
    const Bench *bench = descent->bench;
    return bench->routines->refutation_board(bench_worker(bench, descent->guide), board, alpha);
}

/* All moves are searched here, so each is taken as often as its share of the nodes. */
static Board some_child(const Descent *descent, Bits moves) {
    Board chosen = descent->board;
    double total = 0;
    while (moves) {
        Board child = bench_play(descent->bench, descent->board, take_bit(&moves));
        double nodes = exp((double)find_refutation(descent, child, -descent->alpha).cost / NAT);
        total += nodes;
        if (random_share(descent->random) * total <= nodes)
            chosen = child;
    }
    return chosen;
}

bool descent_cuts(const Descent *descent) {
    return bench_evaluate(descent->bench, descent->guide, descent->board).value >
           descent->alpha * DISC;
}

bool descent_continue(Descent *descent, int empties) {
    const Bench *bench = descent->bench;
    for (;; descent->alpha = -descent->alpha) {
        Board board = descent->board;
        Bits moves = bench->routines->moves(board);
        if (!moves) {
            descent->board = board_after_pass(board);
            if (!bench->routines->moves(descent->board))
                return false;
        } else if (board_empties(board) <= empties) {
            return true;
        } else if (descent_cuts(descent)) {
            descent->board = find_refutation(descent, board, descent->alpha).board;
        } else {
            descent->board = some_child(descent, moves);
        }
    }
}

int random_margin(Random *random) {
    return (int)(-14 * log(random_share(random))) | 1;
}
