/* Positions and the rules. These functions keep no state and may be called from any thread. */
#ifndef OUTFLANK_RULES_H
#define OUTFLANK_RULES_H

#include "core.h"

/* A move is a square, 8 * row + column (a1 = 0, h1 = 7, h8 = 63), or one of these. */
enum { OUTFLANK_PASS = 64, OUTFLANK_NO_MOVE = 65 };

enum { OUTFLANK_BLACK = 0, OUTFLANK_WHITE = 1 };

/* The longest game from any position: 64 moves, each after a pass. */
enum { OUTFLANK_MAX_PLIES = 128 };

/* Bit n stands for square n. Any arrangement is valid if no square holds two discs. */
typedef struct outflank_position {
    uint64_t black;
    uint64_t white;
    int32_t side; /* to move: OUTFLANK_BLACK or OUTFLANK_WHITE */
} outflank_position;

/* The eight symmetries, as seen with a1 at the top left. Rotations are clockwise. */
typedef enum outflank_symmetry {
    OUTFLANK_IDENTITY = 0,
    OUTFLANK_FLIP_HORIZONTAL = 1, /* a1 and h1 change places */
    OUTFLANK_FLIP_VERTICAL = 2,   /* a1 and a8 */
    OUTFLANK_ROTATE_180 = 3,
    OUTFLANK_TRANSPOSE = 4, /* h1 and a8 */
    OUTFLANK_ROTATE_270 = 5,
    OUTFLANK_ROTATE_90 = 6,
    OUTFLANK_ANTI_TRANSPOSE = 7, /* a1 and h8 */
    OUTFLANK_CANONICAL = 8       /* whichever gives the least bitboards, the mover's first */
} outflank_symmetry;

/* The standard start, black to move. */
OUTFLANK_API outflank_position outflank_start_position(void);

/* OUTFLANK_OK, OUTFLANK_ERROR_POSITION, or OUTFLANK_ERROR_ARGUMENT for null. */
OUTFLANK_API outflank_status outflank_check_position(const outflank_position *position);

/* The next five return 0 (or false) for a position that outflank_check_position refuses. */

/* The squares where the side to move may play. */
OUTFLANK_API uint64_t outflank_legal_moves(const outflank_position *position);

/* The discs that `move` would flip: none if it is illegal or a pass. */
OUTFLANK_API uint64_t outflank_flips(const outflank_position *position, int move);

/* Whether neither side can move. */
OUTFLANK_API bool outflank_game_over(const outflank_position *position);

/* The disc difference for the side to move if the game ended now, empties to the winner. */
OUTFLANK_API int outflank_final_score(const outflank_position *position);

/* The number of empty squares. */
OUTFLANK_API int outflank_empties(const outflank_position *position);

/* Plays a square or OUTFLANK_PASS. A pass is legal only when the side has no move and the game
 * is not over. On OUTFLANK_ERROR_MOVE the position is unchanged. */
OUTFLANK_API outflank_status outflank_play(outflank_position *position, int move);

/* Turns a position, and returns which of the eight symmetries that took. Null, or a value that is
 * no symmetry, changes nothing and gives OUTFLANK_IDENTITY. */
OUTFLANK_API outflank_symmetry outflank_transform(outflank_position *position,
                                                  outflank_symmetry symmetry);

/* "a1" to "h8", "pass", or null for anything else. The text is static. */
OUTFLANK_API const char *outflank_move_name(int move);

/* 64 squares in "XO-", a space, the side to move and a terminator. */
enum { OUTFLANK_POSITION_TEXT_SIZE = 67 };

/* Writes the position into `text`, which has room for OUTFLANK_POSITION_TEXT_SIZE bytes. */
OUTFLANK_API outflank_status outflank_position_text(const outflank_position *position, char *text);

#endif
