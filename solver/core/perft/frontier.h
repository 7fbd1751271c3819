/* The top of the tree, cut into tasks for the threads. */
#ifndef OUTFLANK_PERFT_FRONTIER_H
#define OUTFLANK_PERFT_FRONTIER_H

#include "board/board.h"
#include "perft/count.h"

typedef struct Task {
    Board board;
    Count count;
    int branch;  /* which first move leads here */
    size_t twin; /* the first task with the same count; this one, if it has to be walked */
} Task;

typedef struct Frontier {
    Task *tasks; /* in the order of a depth-first walk, which keeps the cache warm */
    size_t length;
    size_t unique; /* how many are their own twin */
    int depth;     /* still to go below each */
} Frontier;

/* Lists the first moves in `result`, with the games that end above the frontier as their counts.
 * The game must not be over, nor the depth 0. False if memory runs out. In either case the caller
 * frees frontier->tasks. */
bool frontier_build(Frontier *frontier, Board root, const outflank_perft_request *request,
                    int threads, outflank_perft_result *result);

#endif
