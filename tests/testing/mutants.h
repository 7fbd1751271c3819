/* The bugs of mutants.c. The tests read this list. */
#ifndef OUTFLANK_TESTS_MUTANTS_H
#define OUTFLANK_TESTS_MUTANTS_H

#define EACH_BUG(BUG)                \
    BUG(EMPTIES_NOT_AWARDED)         \
    BUG(DRAW_GETS_THE_EMPTIES)       \
    BUG(LAST_SQUARE_NOT_OFFERED)     \
    BUG(WINDOW_NOT_TURNED_AT_A_PASS) \
    BUG(DIAGONAL_WRAPS)              \
    BUG(RUN_OF_SIX_NOT_FLIPPED)      \
    BUG(LIST_HOLDS_SEVEN_MOVES)      \
    BUG(STABILITY_MISSES_A_DIAGONAL) \
    BUG(KEY_MISSES_A_SQUARE)         \
    BUG(BOUND_STORED_AS_EXACT)       \
    BUG(NO_RE_SEARCH)                \
    BUG(MOVE_TAKEN_ON_A_TIE)

#define AS_VALUE(name) name,
#define AS_TEXT(name) #name,

typedef enum Bug { NONE, EACH_BUG(AS_VALUE) BUGS } Bug;

static const char *const bug_names[BUGS] = {"NONE", EACH_BUG(AS_TEXT)};

#endif
