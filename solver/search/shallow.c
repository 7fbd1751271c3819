#include "search/shallow.h"

#include "search/last_empties.h"

/* Below this, a node that is likely to fail low is not worth the scorer. */
enum { ORDER_ALL_FROM = 7 };

/* Here a Front holds squares rather than indices, and a move is played only when its turn comes. */
ALWAYS_INLINE Front front_by_squares(const Scorer *scorer, Board board, Bits moves) {
    Front front = EMPTY_FRONT;
    do {
        int square = take_bit(&moves);
        front = front_with(front, score_square(scorer, board, square), square);
    } while (moves);
    return front;
}

/* Also counts the replies to each move that comes near the best. */
NEVER_INLINE Front front_by_replies(const Worker *worker, Board board, Bits moves, int empties) {
    const Scorer *scorer = &worker->weights->scorer;
    int scores[64];
    Front front = EMPTY_FRONT;
    for (Bits rest = moves; rest;) {
        int square = take_bit(&rest);
        scores[square] = score_square(scorer, board, square);
        front = front_with(front, scores[square], square);
    }
    int reach = scores[key_index(front.first)] + worker->tuning.replies_gap;
    if (front.second > reach * MAX_MOVES)
        return front;
    Bits contenders = 0;
    do {
        int square = take_bit(&moves);
        contenders |= (Bits)(scores[square] <= reach) << square;
    } while (moves);
    front = EMPTY_FRONT;
    do {
        int square = take_bit(&contenders);
        Bits replies = played_moves(play(board, square));
        front = front_with(front, scores[square] + score_replies(scorer, empties, replies), square);
    } while (contenders);
    return front;
}

ALWAYS_INLINE Front choose_front(const Worker *worker, Board board, Bits moves, int empties,
                                 bool likely_to_cut) {
    if (likely_to_cut && empties >= worker->tuning.replies_from)
        return front_by_replies(worker, board, moves, empties);
    if (likely_to_cut || empties >= ORDER_ALL_FROM)
        return front_by_squares(&worker->weights->scorer, board, moves);
    Bits odd = moves & odd_quadrants(board_empty_squares(board));
    return front_with(EMPTY_FRONT, 0, first_bit(odd ? odd : moves));
}

/* One body, compiled twice so that each kind of node has its own branches to predict. */
static int prove_likely_cut(Worker *worker, Board board, Bits moves, int alpha, int empties);
static int prove_likely_low(Worker *worker, Board board, Bits moves, int alpha, int empties);

ALWAYS_INLINE int prove_likely(bool to_cut, Worker *worker, Board board, Bits moves, int alpha,
                               int empties) {
    return (to_cut ? prove_likely_cut : prove_likely_low)(worker, board, moves, alpha, empties);
}

ALWAYS_INLINE int prove_child(Worker *worker, Played child, int alpha, int empties,
                              bool likely_to_cut) {
    worker->nodes++;
    Board board = played_board(child);
    if (empties > 4)
        return prove_likely(likely_to_cut, worker, board, played_moves(child), alpha, empties);
    int ceiling = likely_to_cut ? MAX_SCORE : stability_bound(worker, board, alpha);
    if (ceiling < alpha)
        return ceiling;
    return solve_4(&worker->nodes, child.own, child.other, alpha, board_empty_squares(board));
}

/* After two failures the rest nearly always fail too, so their order is not worth finding. */
ALWAYS_INLINE int prove_moves(Worker *worker, Board board, Bits moves, int alpha, int empties,
                              bool likely_to_cut) {
    Front front = choose_front(worker, board, moves, empties, likely_to_cut);
    int square = key_index(front.first);
    int best = NO_SCORE;
    for (bool hopeful = likely_to_cut;; hopeful = false) {
        best =
            max_int(best, -prove_child(worker, play(board, square), -alpha, empties - 1, !hopeful));
        moves ^= bit(square);
        if (best > alpha)
            tally_cutoff(worker, empties, square == key_index(front.first));
        if (best > alpha || !moves)
            return best;
        Bits second = moves & bit(key_index(front.second));
        square = first_bit(second ? second : moves);
    }
}

ALWAYS_INLINE int prove_node(Worker *worker, Board board, Bits moves, int alpha, int empties,
                             bool likely_to_cut) {
    tally(worker, empties, COUNT_VISITS, 1);
    int ceiling = likely_to_cut ? MAX_SCORE : stability_bound(worker, board, alpha);
    if (ceiling < alpha) {
        tally(worker, empties, COUNT_STABILITY_CUTS, 1);
        return ceiling;
    }
    if (!moves) {
        Child passed = child_of(board_after_pass(board));
        if (!passed.moves)
            return board_final_score(board);
        worker->nodes++;
        return -prove_likely(!likely_to_cut, worker, passed.board, passed.moves, -alpha, empties);
    }
    bool cached = empties >= worker->tuning.cache_from;
    CacheLine *line = cache_line(&worker->cache, board);
    if (cached && cache_holds(&worker->cache, line, board) &&
        (line->lower > alpha || line->upper < alpha)) {
        tally(worker, empties, COUNT_TABLE_CUTS, 1);
        return line->lower > alpha ? line->lower : line->upper;
    }
    int best = prove_moves(worker, board, moves, alpha, empties, likely_to_cut);
    if (cached)
        cache_store(&worker->cache, line, board, best, alpha);
    return best;
}

static int prove_likely_cut(Worker *worker, Board board, Bits moves, int alpha, int empties) {
    return prove_node(worker, board, moves, alpha, empties, true);
}

static int prove_likely_low(Worker *worker, Board board, Bits moves, int alpha, int empties) {
    return prove_node(worker, board, moves, alpha, empties, false);
}

int prove_shallow(Worker *worker, const Child *position, int alpha, int empties) {
    if (empties <= 4)
        return solve_last_empties(&worker->nodes, position->board, alpha);
    return prove_likely(!position->safe, worker, position->board, position->moves, alpha, empties);
}
