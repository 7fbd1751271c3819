#ifndef OUTFLANK_SOLVER_WINDOW_H
#define OUTFLANK_SOLVER_WINDOW_H

#include "outflank/solve.h"
#include "search/mtdf.h"

/* The window of a request, cut down to just beyond the range of scores. */
static inline Window window_of(const outflank_request *request) {
    int widest = MAX_SCORE + 1;
    if (!(request->flags & OUTFLANK_WINDOW))
        return (Window){-widest, widest};
    return (Window){clamp_int(request->window_lower, -widest, widest),
                    clamp_int(request->window_upper, -widest, widest)};
}

#endif
