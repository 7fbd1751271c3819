/* The signs that squares are written with, and the position that 64 of them stand for. */
#ifndef OUTFLANK_FORMATS_SQUARES_H
#define OUTFLANK_FORMATS_SQUARES_H

#include "base/bits.h"
#include "io/formats/text.h"

enum { ANY_SIDE = -1 };

/* Signs for one colour are kept apart, since a board that uses two means something else by one. */
typedef enum Sign {
    NO_SIGN,
    SIGN_X,
    SIGN_B,
    SIGN_BLACK_DISC,
    SIGN_STAR,
    SIGN_HASH,
    SIGN_O,
    SIGN_W,
    SIGN_WHITE_DISC,
    SIGN_ZERO,
    SIGN_ONE,
    SIGN_EMPTY,
    SIGNS
} Sign;

typedef struct Squares {
    Bits by_sign[SIGNS];
} Squares;

/* Returns the end of the sign, or null. */
const char *scan_sign(const char *text, Sign *sign);

/* The side that a sign names when it stands alone, or ANY_SIDE. */
int side_of_sign(Sign sign);

/* Nearly every board is written so, and then needs none of the other tests. */
static inline bool starts_usual_board(const char *text) {
    return strspn(text, "XO-") >= 64;
}

/* Adds the ASCII signs that start the text, from a1 on. Returns how many, at most 64. */
int scan_unbroken_signs(const char *text, Squares *squares);

/* Makes the record's position and start, or refuses signs whose meaning is in doubt. */
outflank_status settle_squares(const Squares *squares, int side, outflank_record *record);

#define DIGITS_ARE_AMBIGUOUS                                                                   \
    "digits for discs are ambiguous: 0 is white to Zebra and black to Egaroucid; write X for " \
    "black and O for white, then the side to move"

/* Refuses 0 and 1 where they could be either colour. */
outflank_status check_digits(const Squares *squares, outflank_record *record);

#endif
