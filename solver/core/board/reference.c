#include "board/reference.h"

static bool holds(Bits discs, int row, int column) {
    return row >= 0 && row < 8 && column >= 0 && column < 8 && (discs & bit(8 * row + column));
}

static Bits enclosed_run(Board board, int square, int row_step, int column_step) {
    Bits run = 0;
    int row = square / 8 + row_step;
    int column = square % 8 + column_step;
    for (; holds(board.other, row, column); row += row_step, column += column_step)
        run |= bit(8 * row + column);
    return holds(board.own, row, column) ? run : 0;
}

Bits reference_flips(Board board, int square) {
    if ((board.own | board.other) & bit(square))
        return 0;
    Bits flips = 0;
    for (int row_step = -1; row_step <= 1; row_step++)
        for (int column_step = -1; column_step <= 1; column_step++)
            if (row_step != 0 || column_step != 0)
                flips |= enclosed_run(board, square, row_step, column_step);
    return flips;
}

Bits reference_moves(Board board) {
    Bits moves = 0;
    for (int square = 0; square < 64; square++)
        if (reference_flips(board, square))
            moves |= bit(square);
    return moves;
}

int reference_final_score(Board board) {
    int own = 0;
    int other = 0;
    for (int square = 0; square < 64; square++) {
        own += (board.own & bit(square)) != 0;
        other += (board.other & bit(square)) != 0;
    }
    if (own == other)
        return 0;
    return own > other ? 64 - 2 * other : 2 * own - 64;
}
