/* Numbers, squares, sides and games, as the commands word them. */
#ifndef OUTFLANK_CLI_DESCRIBE_H
#define OUTFLANK_CLI_DESCRIBE_H

#include <outflank.h>

#include "system/text.h"

/* Returned by value, so that `grouped(nodes).text` can be an argument of printf. */
typedef struct Label {
    char text[40];
} Label;

Label grouped(uint64_t count);        /* 1,234,567 */
Label abbreviated(double count);      /* 1.23 M */
Label size_label(uint64_t bytes);     /* 512M, as --hash reads it */
Label duration_label(double seconds); /* 0.123 s, 2:03.4, 1:02:03 */

Label bounds_label(int lower, int upper);         /* +38, >=+2, <=-2 or +2..+10 */
Label interval_label(double lower, double upper); /* -3.5..+6.0 */
Label search_label(int depth, int confidence);    /* depth 12, or 95% */

/* For predictions, where more digits would only be noise. */
Label rough_duration(double seconds); /* 40 s, 2.5 hours */

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static inline bool has_square(uint64_t squares, int square) {
    return squares >> square & 1;
}

static inline int count_squares(uint64_t squares) {
    return __builtin_popcountll(squares);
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
