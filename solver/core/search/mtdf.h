/* MTD(f): finding a score by null-window searches that start at a guess. The root driver and the
 * job planner both take their steps from here. */
#ifndef OUTFLANK_SEARCH_MTDF_H
#define OUTFLANK_SEARCH_MTDF_H

#include <assert.h>

#include "board/board.h"

/* A score is wanted exactly if it lies strictly between these. */
typedef struct Window {
    int lower, upper;
} Window;

static inline Window window_for_child(Window window) {
    return (Window){-window.upper, -window.lower};
}

/* Whether bounds answer what the window asks. */
static inline bool window_decided(Window window, int lower, int upper) {
    assert(lower <= upper);
    return lower == upper || lower >= window.upper || upper <= window.lower;
}

/* The nearest odd alpha that lies between undecided bounds, and that matters to the window. */
static inline int useful_alpha(Window window, int lower, int upper, int alpha) {
    assert(alpha % 2 != 0 && !window_decided(window, lower, upper));
    return clamp_int(alpha, max_int(lower + 1, window.lower | 1),
                     min_int(upper - 1, (window.upper - 1) | 1));
}

typedef struct Mtdf {
    int lower, upper;
    int alpha;
    int run; /* results in a row on one side of alpha, signed */
} Mtdf;

/* Starts on the side of the guess that is nearer a draw, where the cheaper proof usually is. */
static inline Mtdf mtdf_begin(int lower, int upper, int guess) {
    return (Mtdf){lower, upper, guess + (guess < 0 ? 1 : -1), 0};
}

static inline int mtdf_next_alpha(Mtdf *mtdf, Window window) {
    mtdf->alpha = useful_alpha(window, mtdf->lower, mtdf->upper, mtdf->alpha);
    return mtdf->alpha;
}

/* Takes the fail-soft result at the last alpha. The stride grows while the results keep going one
 * way. False if it lies beyond the opposite bound, to which it is then cut back: selective searches
 * may disagree so, and proofs must not. */
static inline bool mtdf_step(Mtdf *mtdf, int score) {
    bool consistent = mtdf->lower <= score && score <= mtdf->upper;
    int side = score > mtdf->alpha ? 1 : -1;
    if (side > 0)
        mtdf->lower = min_int(score, mtdf->upper);
    else
        mtdf->upper = max_int(score, mtdf->lower);
    mtdf->run = mtdf->run * side > 0 ? mtdf->run + side : side;
    mtdf->alpha = score + side * (1 + 2 * ((mtdf->run * side) / 3));
    return consistent;
}

#endif
