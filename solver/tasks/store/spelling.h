/* How boards, moves and bounds are spelt in a store. Each reader refuses what could not have been
 * written, and moves *text past what it has read. */
#ifndef OUTFLANK_STORE_SPELLING_H
#define OUTFLANK_STORE_SPELLING_H

#include "tasks/store/database.h"

/* 64 squares, with X for the side to move. */
typedef struct BoardText {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
} BoardText;

BoardText spelt_board(Board board);
bool stored_board(const char *text, Board *board);

/* "a1", "pass", or "-" for none. One that is read is legal on the board, or none. */
const char *spelt_move(int move);
bool stored_move(const char **text, Board board, int *move);

/* Even, in order and in range, and possible if the game is over. */
bool make_bounds(Board board, int64_t lower, int64_t upper, int move, Bounds *bounds);

/* From three cells in a row: lower, upper and move. */
bool stored_proof(const Cell *cells, Board board, Bounds *bounds);

/* From such a proof, and the cells `guesses` and `divided_from`. */
bool stored_knowledge(const Cell *proof, Cell guesses, Cell divided_from, Board board,
                      Knowledge *known);

/* As whole microseconds. */
Cell spelt_seconds(double seconds);
double stored_seconds(Cell microseconds);

/* Words with spaces between. It starts zeroed, and has room for any line or list of moves. */
typedef struct List {
    size_t length;
    char text[MAX_MOVES * sizeof " pass:-64:-64"];
} List;

void list_move(List *list, int move);

/* "MOVE:LOWER:UPPER". */
void list_bounds(List *list, Bounds bounds);
bool stored_bounds(const char **text, Board board, Bounds *bounds);

#endif
