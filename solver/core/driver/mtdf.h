/* MTD(f): finding a score by a series of null-window searches that starts at a guess. */
#ifndef OUTFLANK_DRIVER_MTDF_H
#define OUTFLANK_DRIVER_MTDF_H

#include <assert.h>

#include "board/board.h"
#include "outflank/solve.h"

/* A score is wanted exactly if it lies strictly between these. */
typedef struct Window {
    int lower, upper;
} Window;

static inline Window full_window(void) {
    return (Window){-MAX_SCORE - 1, MAX_SCORE + 1};
}

/* The window of a request, cut down to just beyond the range of scores. */
static inline Window window_of(const outflank_request *request) {
    Window full = full_window();
    if (!(request->flags & OUTFLANK_WINDOW))
        return full;
    return (Window){clamp_int(request->window_lower, full.lower, full.upper),
                    clamp_int(request->window_upper, full.lower, full.upper)};
}

static inline Window window_for_child(Window window) {
    return (Window){-window.upper, -window.lower};
}

/* Whether bounds answer what the window asks. */
static inline bool window_decided(Window window, int lower, int upper) {
    assert(lower <= upper);
    return lower == upper || lower >= window.upper || upper <= window.lower;
}

/* Moves an odd alpha to the nearest one that lies between the bounds and within the window. */
static inline int useful_alpha(Window window, int lower, int upper, int alpha) {
    assert(alpha % 2 != 0 && !window_decided(window, lower, upper));
    return clamp_int(alpha, max_int(lower + 1, window.lower | 1),
                     min_int(upper - 1, (window.upper - 1) | 1));
}

typedef struct Mtdf {
    int lower, upper;
    int alpha;
    int run; /* how many results in a row were above alpha, or if negative, below it */
} Mtdf;

/* Starts on the side of the guess that is nearer a draw, where the cheaper proof usually is. */
static inline Mtdf mtdf_begin(int lower, int upper, int guess) {
    return (Mtdf){lower, upper, guess + (guess < 0 ? 1 : -1), 0};
}

static inline int mtdf_next_alpha(Mtdf *mtdf, Window window) {
    mtdf->alpha = useful_alpha(window, mtdf->lower, mtdf->upper, mtdf->alpha);
    return mtdf->alpha;
}

/* Takes the fail-soft result at the last alpha. The steps lengthen while the results keep going one
 * way. Selective searches may contradict each other, so a result is kept within the bounds. */
static inline void mtdf_step(Mtdf *mtdf, int score) {
    int side = score > mtdf->alpha ? 1 : -1;
    if (side > 0)
        mtdf->lower = min_int(score, mtdf->upper);
    else
        mtdf->upper = max_int(score, mtdf->lower);
    mtdf->run = mtdf->run * side > 0 ? mtdf->run + side : side;
    mtdf->alpha = score + side * (1 + 2 * ((mtdf->run * side) / 3));
}

#endif
