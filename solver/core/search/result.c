#include "search/result.h"

#include <assert.h>

#include "board/moves.h"

outflank_result result_unknown(Board board) {
    return (outflank_result){.size = sizeof(outflank_result),
                             .outcome = OUTFLANK_OUTCOME_STOPPED,
                             .lower = -MAX_SCORE,
                             .upper = MAX_SCORE,
                             .move = NO_MOVE,
                             .estimate_move = first_legal_move(board),
                             .estimate_lower = -MAX_SCORE,
                             .estimate_upper = MAX_SCORE};
}

/* Proven bounds decide the order when they are final, and estimates until then. */
static bool comes_before(outflank_move_score a, outflank_move_score b, bool decided) {
    if (!decided && a.estimate != b.estimate)
        return a.estimate > b.estimate;
    return a.lower != b.lower ? a.lower > b.lower : a.upper > b.upper;
}

static void sort_move_scores(outflank_result *result, bool decided) {
    for (int i = 1; i < result->move_count; i++) {
        outflank_move_score score = result->moves[i];
        int at = i;
        for (; at > 0 && comes_before(score, result->moves[at - 1], decided); at--)
            result->moves[at] = result->moves[at - 1];
        result->moves[at] = score;
    }
}

void result_conclude(outflank_result *result, bool decided) {
    assert(result->lower <= result->upper);
    for (outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++)
        m->estimate = clamp_int(m->estimate, m->lower, m->upper);
    sort_move_scores(result, decided);
    if (result->move_count > 0 && decided &&
        (result->lower > -MAX_SCORE || result->upper == -MAX_SCORE))
        result->move = result->estimate_move = result->moves[0].move;
    result->estimate = clamp_int(result->estimate, result->lower, result->upper);
    result->pv_length = 0;
    result->outcome = !decided                         ? OUTFLANK_OUTCOME_STOPPED
                      : result->lower == result->upper ? OUTFLANK_OUTCOME_EXACT
                                                       : OUTFLANK_OUTCOME_BOUND;
}

bool result_add_pv(outflank_result *result, Board board, BestMoveFinder find, void *context) {
    assert(result->outcome == OUTFLANK_OUTCOME_EXACT);
    int length = 0;
    int score = result->lower;
    for (int move = result->move; move != NO_MOVE;) {
        result->pv[length++] = (uint8_t)move;
        board = board_play(board, move);
        score = -score;
        if (score == -MAX_SCORE) {
            move = first_legal_move(board);
        } else if (!find(context, board, score, &move)) {
            result->outcome = OUTFLANK_OUTCOME_STOPPED;
            return true;
        }
    }
    result->pv_length = length;
    return board_game_over(board) && board_final_score(board) == score;
}
