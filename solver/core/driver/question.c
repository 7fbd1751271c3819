#include "driver/question.h"

#include "board/moves.h"

int ask_of_moves(Board board, Bits moves, int alpha, Question *questions) {
    int count = 0;
    while (moves) {
        int move = take_bit(&moves);
        questions[count++] =
            proof_question(board_play(board, move), move, -alpha, OUTFLANK_PASS_EXACT);
    }
    return count;
}

/* In integers, so that every build gives up at the same node. */
int64_t budget_of_log(int log_nodes) {
    enum { LOG_TWO = 89 };
    int doublings = clamp_int(log_nodes / LOG_TWO, 0, 54);
    return ((int64_t)(LOG_TWO + max_int(log_nodes, 0) % LOG_TWO) << doublings) / LOG_TWO;
}
