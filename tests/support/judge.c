#include "support/judge.h"

#include "board/moves.h"
#include "board/symmetry.h"
#include "solver/solve.h"
#include "support/verdict.h"

enum { MEMORY_BITS = 12, SORTING_FROM = 6 };

typedef struct Memory {
    Board board;
    int score;
} Memory;

/* Moves that leave the fewest replies go first. */
static int list_children(Board board, Board *children) {
    bool sorting = board_empties(board) >= SORTING_FROM;
    int replies[MAX_MOVES];
    int count = 0;
    for (Bits moves = board_moves(board); moves; count++) {
        Board child = board_play(board, take_bit(&moves));
        int mobility = sorting ? count_bits(board_moves(child)) : 0;
        int at = count;
        for (; at > 0 && replies[at - 1] > mobility; at--) {
            replies[at] = replies[at - 1];
            children[at] = children[at - 1];
        }
        replies[at] = mobility;
        children[at] = child;
    }
    return count;
}

static int finished_score(Board board) {
    int own = count_bits(board.own);
    int other = count_bits(board.other);
    return own == other ? 0 : own > other ? 64 - 2 * other : 2 * own - 64;
}

static int plain_search(Board board, int alpha, int beta, bool passed) {
    Board children[MAX_MOVES];
    int count = list_children(board, children);
    if (count == 0)
        return passed ? finished_score(board)
                      : -plain_search(board_after_pass(board), -beta, -alpha, true);
    for (int i = 0; i < count && alpha < beta; i++)
        alpha = max_int(alpha, -plain_search(children[i], -beta, -alpha, false));
    return alpha;
}

static int second_solve(Board board) {
    outflank_config config = {.size = sizeof config, .threads = 1, .hash_bytes = 1 << 24};
    outflank_request request = {.size = sizeof request, .flags = OUTFLANK_NO_PV};
    outflank_result result = {.size = sizeof result};
    outflank_solver *solver = NULL;
    REQUIRE(outflank_solver_create(&config, &solver) == OUTFLANK_OK);
    REQUIRE(solver_prove(solver, board, &request, &result) == OUTFLANK_OK);
    REQUIRE(result.outcome == OUTFLANK_OUTCOME_EXACT);
    outflank_solver_destroy(solver);
    return result.lower;
}

static Board canonical_image(Board board) {
    Board least = board;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Board image = board_symmetry(board, symmetry);
        if (board_hash(image) < board_hash(least))
            least = image;
    }
    return least;
}

int judge_score(Board board) {
    static Memory memories[1 << MEMORY_BITS]; /* all zero is the empty board, which is a draw */
    board = canonical_image(board);
    Memory *memory = &memories[board_hash(board) >> 32 & ((1 << MEMORY_BITS) - 1)];
    if (!board_equal(memory->board, board))
        *memory = (Memory){board, board_empties(board) <= PLAIN_JUDGE_EMPTIES
                                      ? plain_search(board, -MAX_SCORE, MAX_SCORE, false)
                                      : second_solve(board)};
    return memory->score;
}
