/* Seeded boards, and the plain judge of their scores. All of it rests on the reference rules. */
#ifndef OUTFLANK_TESTS_BOARDS_H
#define OUTFLANK_TESTS_BOARDS_H

#include "base/random.h"
#include "board/board.h"

/* Discs thrown on at random, so mostly unreachable. */
Board scattered_board(Random *random, int empties);

/* The position of a random game with that many empties, or its end if that comes first. */
Board played_board(Random *random, int empties);

/* From "XO-" squares, a space and the side. */
outflank_position position_from_text(const char *text);

/* Plays a legal move or pass. */
Board reference_play(Board board, int move);

bool reference_game_over(Board board);

/* The exact score by plain minimax with alpha-beta cuts, and nothing else. */
int minimax(Board board);

#endif
