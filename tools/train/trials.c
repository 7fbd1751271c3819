#include "train/trials.h"

#include "order/scorer.h"
#include "train/path.h"

/* Some branches are left out, or nearly all the trials would be at the fewest empties. */
enum { TREE_EMPTIES = 14, PERCENT_FOLLOWED = 75 };

typedef struct Harvest {
    const TrainerThread *thread;
    const Weights *guide;
    Random *random;
    Trial *next, *end;
} Harvest;

int scorer_sort_key(const TrainerThread *thread, const Scorer *scorer, Board board, int square) {
    int empties = board_empties(board);
    int sort_key = score_square(scorer, board, square);
    if (empties < FIRST_REPLY_TABLE)
        return sort_key;
    Bits replies = thread->routines->moves(thread_play(thread, board, square));
    return sort_key + score_replies(scorer, empties, replies);
}

/* Tries every move of a cut node, and returns the cutoff that the search would find first. */
static int try_moves(Harvest *harvest, Board board, Bits moves, int alpha) {
    const TrainerThread *thread = harvest->thread;
    bool recorded = count_bits(moves) > 1 && board_empties(board) <= LAST_TRIAL_EMPTIES;
    Trial trial = {.board = board, .alpha = alpha};
    int chosen = first_bit(moves);
    int lowest = INT32_MAX;
    while (moves) {
        int square = take_bit(&moves);
        uint64_t nodes;
        bool cuts =
            -thread_prove(thread, thread_play(thread, board, square), -alpha, &nodes) > alpha;
        int sort_key = scorer_sort_key(thread, &harvest->guide->scorer, board, square);
        if (cuts && sort_key < lowest) {
            lowest = sort_key;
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
    const TrainerThread *thread = harvest->thread;
    if (harvest->next == harvest->end || board_empties(board) < FIRST_TRIAL_EMPTIES)
        return;
    uint64_t nodes;
    bool cuts = thread_prove(thread, board, alpha, &nodes) > alpha;
    if (nodes <= 2) /* settled by stable discs, or by the end of the game */
        return;
    Bits moves = thread->routines->moves(board);
    if (!moves)
        harvest_tree(harvest, board_after_pass(board), -alpha);
    else if (cuts)
        moves = bit(try_moves(harvest, board, moves, alpha));
    while (moves) {
        int square = take_bit(&moves);
        if (cuts || random_below(harvest->random, 100) < PERCENT_FOLLOWED)
            harvest_tree(harvest, thread_play(thread, board, square), -alpha);
    }
}

static void fill_group(const TrainerThread *thread, Random *random, size_t index, void *context) {
    const Trials *trials = context;
    Trial *group = trials->trials + index * TRIAL_GROUP;
    Harvest harvest = {thread, trials->guide, random, group, group + TRIAL_GROUP};
    while (harvest.next < harvest.end) {
        int empties = TREE_EMPTIES - random_below(random, 2);
        Path path;
        if (path_to_tree_node(&path, thread, random, trials->roots, empties))
            harvest_tree(&harvest, path.board, path.alpha);
    }
}

bool run_trials(const Trainer *trainer, Trials *trials, uint64_t seed) {
    return trainer_run(trainer, trials->guide, seed, trials->count / TRIAL_GROUP, fill_group,
                       trials);
}
