#ifndef OUTFLANK_ENGINE_WINDOW_H
#define OUTFLANK_ENGINE_WINDOW_H

#include "board/board.h"
#include "outflank/solve.h"

/* A score is wanted exactly if it lies strictly between these. */
typedef struct Window {
    int lower, upper;
} Window;

/* The window of a request, cut down to just beyond the range of scores. */
static inline Window window_of(const outflank_request *request) {
    int widest = MAX_SCORE + 1;
    if (!(request->flags & OUTFLANK_WINDOW))
        return (Window){-widest, widest};
    return (Window){clamp_int(request->window_lower, -widest, widest),
                    clamp_int(request->window_upper, -widest, widest)};
}

#endif
