#include "train/trials.h"

#include "order/scorer.h"
#include "train/path.h"

/* Some branches are left out, or nearly all the trials would be at the fewest empties. */
enum { TREE_EMPTIES = 14, PERCENT_FOLLOWED = 75 };

typedef struct Harvest {
    const Bench *bench;
    const Weights *guide;
    Random *random;
    Trial *next, *end;
} Harvest;

int scorer_rank(const Bench *bench, const Scorer *scorer, Board board, int square) {
    int empties = board_empties(board);
    int rank = score_square(scorer, board, square);
    if (empties < FIRST_REPLY_TABLE)
        return rank;
    Bits replies = bench->routines->moves(bench_play(bench, board, square));
    return rank + score_replies(scorer, empties, replies);
}

/* Tries every move of a cut node, and returns the cutoff that the search would find first. */
static int try_moves(Harvest *harvest, Board board, Bits moves, int alpha) {
    const Bench *bench = harvest->bench;
    bool recorded = count_bits(moves) > 1 && board_empties(board) <= LAST_TRIAL_EMPTIES;
    Trial trial = {.board = board, .alpha = alpha};
    int chosen = first_bit(moves);
    int lowest = INT32_MAX;
    while (moves) {
        int square = take_bit(&moves);
        uint64_t nodes;
        bool cuts = -bench_prove(bench, bench_play(bench, board, square), -alpha, &nodes) > alpha;
        int rank = scorer_rank(bench, &harvest->guide->scorer, board, square);
        if (cuts && rank < lowest) {
            lowest = rank;
            chosen = square;
        }
        if (recorded)
            trial.moves[trial.count++] = (TriedMove){
                nodes < UINT16_MAX ? (uint16_t)nodes : UINT16_MAX, (uint8_t)square, cuts};
    }
    if (recorded)
        *harvest->next++ = trial;
    return chosen;
}

static void harvest_tree(Harvest *harvest, Board board, int alpha) {
    const Bench *bench = harvest->bench;
    if (harvest->next == harvest->end || board_empties(board) < FIRST_TRIAL_EMPTIES)
        return;
    uint64_t nodes;
    bool cuts = bench_prove(bench, board, alpha, &nodes) > alpha;
    if (nodes <= 2) /* settled by stable discs, or by the end of the game */
        return;
    Bits moves = bench->routines->moves(board);
    if (!moves)
        harvest_tree(harvest, board_after_pass(board), -alpha);
    else if (cuts)
        moves = bit(try_moves(harvest, board, moves, alpha));
    while (moves) {
        int square = take_bit(&moves);
        if (cuts || random_below(harvest->random, 100) < PERCENT_FOLLOWED)
            harvest_tree(harvest, bench_play(bench, board, square), -alpha);
    }
}

static void fill_group(const Bench *bench, Random *random, size_t index, void *context) {
    const Trials *trials = context;
    Trial *group = trials->trials + index * TRIAL_GROUP;
    Harvest harvest = {bench, trials->guide, random, group, group + TRIAL_GROUP};
    while (harvest.next < harvest.end) {
        int empties = TREE_EMPTIES - random_below(random, 2);
        Path path;
        if (path_to_tree_node(&path, bench, random, trials->roots, empties))
            harvest_tree(&harvest, path.board, path.alpha);
    }
}

bool run_trials(const Lab *lab, Trials *trials, uint64_t seed) {
    return lab_run(lab, trials->guide, seed, trials->count / TRIAL_GROUP, fill_group, trials);
}
