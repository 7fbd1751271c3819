/* The bugs of mutants.c. The tests read this list. */
#ifndef OUTFLANK_TESTS_MUTANTS_H
#define OUTFLANK_TESTS_MUTANTS_H

#define EACH_BUG(BUG)                         \
    BUG(EMPTIES_NOT_AWARDED)                  \
    BUG(DRAW_GETS_THE_EMPTIES)                \
    BUG(LAST_SQUARE_NOT_OFFERED)              \
    BUG(WINDOW_NOT_TURNED_AT_A_PASS)          \
    BUG(DIAGONAL_WRAPS)                       \
    BUG(RUN_OF_SIX_NOT_FLIPPED)               \
    BUG(LIST_HOLDS_SEVEN_MOVES)               \
    BUG(STABILITY_MISSES_A_DIAGONAL)          \
    BUG(KEY_MISSES_A_SQUARE)                  \
    BUG(BOUND_STORED_AS_EXACT)                \
    BUG(NO_RE_SEARCH)                         \
    BUG(MOVE_TAKEN_ON_A_TIE)                  \
    BUG(LAST_SQUARE_GOES_TO_THE_LOSER)        \
    BUG(LAST_FLIP_COUNT_HAS_A_WRONG_ENTRY)    \
    BUG(LAST_TWO_MISS_A_PASS)                 \
    BUG(SECOND_PASS_ENDS_THE_GAME)            \
    BUG(WIPE_OUT_SCORES_ITS_DISCS)            \
    BUG(SCORE_OF_64_OVERFLOWS_IN_THE_TABLE)   \
    BUG(NO_MOVE_WHEN_ALL_LOSE_BY_64)          \
    BUG(ONE_SQUARE_MISSES_A_DIRECTION)        \
    BUG(EVEN_QUADRANTS_SKIPPED)               \
    BUG(LIST_HOLDS_TEN_MOVES)                 \
    BUG(STABILITY_BOUND_OFF_BY_TWO)           \
    BUG(FULL_EDGE_TEST_MISSES_A_CORNER)       \
    BUG(KEY_OF_32_BITS)                       \
    BUG(KEY_FOLDS_ITS_HALVES)                 \
    BUG(KEY_LACKS_THE_OTHER_SIDE)             \
    BUG(PASS_STORED_FOR_THE_WRONG_SIDE)       \
    BUG(UPPER_BOUND_AT_ALPHA_STORED_AS_EXACT) \
    BUG(STALE_MOVE_IN_THE_TABLE)              \
    BUG(AGE_WRAPS_AFTER_256_SEARCHES)         \
    BUG(X_SQUARES_PRUNED_WHEN_DEEP)           \
    BUG(ASPIRATION_FAILS_HIGH_UNNOTICED)      \
    BUG(CUTOFF_AT_62)                         \
    BUG(WHITE_PASS_NOT_NEGATED)               \
    BUG(ONE_SQUARE_HAS_A_WRONG_FLIP_COUNT)    \
    BUG(ENTRY_CHECKED_FOR_ONE_SIDE)           \
    BUG(LIST_HOLDS_TWELVE_MOVES)              \
    BUG(CRASH_ON_MANY_EMPTIES)

#define AS_VALUE(name) name,
#define AS_TEXT(name) #name,

typedef enum Bug { NONE, EACH_BUG(AS_VALUE) BUGS } Bug;

static const char *const bug_names[BUGS] = {"NONE", EACH_BUG(AS_TEXT)};

#endif
