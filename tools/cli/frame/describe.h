/* Squares, sides and games, as the commands word them. */
#ifndef OUTFLANK_CLI_DESCRIBE_H
#define OUTFLANK_CLI_DESCRIBE_H

#include <outflank.h>

#include "frame/text.h"

static inline bool has_square(uint64_t squares, int square) {
    return squares >> square & 1;
}

static inline int count_squares(uint64_t squares) {
    int count = 0;
    for (; squares; squares &= squares - 1)
        count++;
    return count;
}

static inline const char *colour_name(int side) {
    return side == OUTFLANK_BLACK ? "Black" : "White";
}

static inline const char *side_letter(int side) {
    return side == OUTFLANK_BLACK ? "X" : "O";
}

/* Black's lead in discs, from a score for the side to move. */
static inline int black_lead(const outflank_position *position, int score) {
    return position->side == OUTFLANK_BLACK ? score : -score;
}

/* Each square's name, after a space. */
void add_square_names(Text *text, uint64_t squares);

/* The players, event, date and name, as far as they are known; nothing if none is. */
void add_record_title(Text *text, const outflank_record *record);

#endif
