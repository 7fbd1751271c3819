/* The rules, square by square. Slow and plain on purpose: they judge every kernel. */
#ifndef OUTFLANK_BOARD_REFERENCE_H
#define OUTFLANK_BOARD_REFERENCE_H

#include "board/board.h"

/* None if the square is taken or the move is illegal. */
Bits reference_flips(Board board, int square);

Bits reference_moves(Board board);

int reference_final_score(Board board);

#endif
