/* Narrowing one position's score, pass by pass, by MTD(f). */
#ifndef OUTFLANK_SEARCH_GOAL_H
#define OUTFLANK_SEARCH_GOAL_H

#include "outflank/solve.h"
#include "search/mtdf.h"
#include "search/searcher.h"

/* The root's bounds and estimates so far, for a progress report from another thread. */
typedef struct Snapshot {
    atomic_int lower, upper, estimate, move, depth, selectivity;
    atomic_int pass; /* an outflank_pass */
    atomic_int move_count;
    atomic_int earlier_moves; /* searcher_root_moves, less those that this search has done */
} Snapshot;

/* The last search that gave a goal its estimate, and ran to its end. */
typedef struct Basis {
    int value;       /* in 1/DISC of a disc */
    int depth;       /* in plies */
    int selectivity; /* 0 unless it went to the end of the game */
} Basis;

/* What is known about one position's score, and what is wanted of it. */
typedef struct Goal {
    Board board;
    Window window;
    bool wants_ties;  /* every move that reaches the score will be asked for */
    int lower, upper; /* proven */
    int move;         /* achieves `lower` */
    Estimate estimate;
    int estimate_move;
    Basis basis;
    int next_depth; /* of the look-ahead */
    Pass next_pass;
    int cost_correction; /* to the log of the proof's predicted nodes */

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

/* Posts what is known of the goal, or of its parent if it has one. */
void goal_publish(Goal *goal, Snapshot *snapshot);

/* The even score nearest to a value in 1/DISC of a disc. */
static inline int nearest_score(int value) {
    return (value + (MAX_SCORE + 1) * DISC) / (2 * DISC) * 2 - MAX_SCORE;
}

/* Works on the searcher's first worker until every goal is decided, or the search is stopped. */
void goals_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count);

/* The same, but only the selective passes, which end with one of that selectivity. */
void goals_select(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count, int selectivity);

/* Proves ever tighter bounds, until it is aborted or needs much more than `log_nodes` for one. */
void goals_bound(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count, int log_nodes);

/* Stands in for goals_solve. */
typedef void GoalSearch(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                        void *context);

#endif
