/* The signs that squares are written with, and the position that 64 of them stand for. */
#ifndef OUTFLANK_IO_SQUARES_H
#define OUTFLANK_IO_SQUARES_H

#include "base/bits.h"
#include "io/text/text.h"

enum { ANY_SIDE = -1 };

/* Signs for one colour are kept apart, since a board that uses two means something else by one. */
/* clang-format off */
typedef enum Sign {
    NO_SIGN,
    SIGN_X, SIGN_B, SIGN_BLACK_DISC, SIGN_STAR, SIGN_HASH,
    SIGN_O, SIGN_W, SIGN_WHITE_DISC, SIGN_ZERO,
    SIGN_ONE, SIGN_EMPTY, SIGNS
} Sign;
/* clang-format on */

typedef struct Squares {
    Bits by_sign[SIGNS];
} Squares;

const char *scan_sign(const char *text, Sign *sign);

/* A disc or a colour's name, whatever follows it. */
const char *scan_colour(const char *text, int *side);

static inline const char *side_name(int side) {
    return side == OUTFLANK_BLACK ? "black" : "white";
}

/* Nearly every board is written so, and then needs none of the other tests. */
static inline bool starts_usual_board(const char *text) {
    return strspn(text, "XO-") >= 64;
}

Squares squares_of_usual_board(const char *text);

/* Makes the record's position and start, or refuses signs whose meaning is in doubt. With ANY_SIDE
 * it refuses them for the want of a side, and `advice` says where to write that. */
outflank_status settle_squares(const Squares *squares, int side, const char *advice,
                               outflank_record *record);

#define DIGITS_ARE_AMBIGUOUS                                                                   \
    "digits for discs are ambiguous: 0 is white to Zebra and black to Egaroucid; write X for " \
    "black and O for white, then the side to move"

#endif
