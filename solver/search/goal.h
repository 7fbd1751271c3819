/* Narrowing one position's score, pass by pass, by MTD(f). */
#ifndef OUTFLANK_SEARCH_GOAL_H
#define OUTFLANK_SEARCH_GOAL_H

#include "search/mtdf.h"
#include "search/searcher.h"

/* The root's bounds and estimates so far, for a progress report from another thread. */
typedef struct Snapshot {
    atomic_int lower, upper, estimate, move;
} Snapshot;

/* What is known about one position's score, and what is wanted of it. */
typedef struct Goal {
    Board board;
    Window window;
    int lower, upper; /* proven */
    int move;         /* achieves `lower` */
    Estimate estimate;
    int estimate_move;
    int next_depth; /* of the look-ahead */

    /* When all moves are scored, each has a goal of its own under the position's. */
    const struct Goal *children;
    int child_count;
    struct Goal *parent;
    int reached_by;
} Goal;

Goal goal_create(Board board, Window window);

/* Whether the proven bounds answer what the window asks. */
bool goal_decided(const Goal *goal);

/* Derives what is known of a position from what is known of its children. */
void goal_gather(Goal *goal);

/* Works on the searcher's first worker until every goal is decided, or the search is stopped. */
void goals_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count);

#endif
