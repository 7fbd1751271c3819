/* What the searches of a goal share: the leading worker, and ways to ration its effort. */
#ifndef OUTFLANK_SEARCH_DRIVER_H
#define OUTFLANK_SEARCH_DRIVER_H

#include "search/goal.h"

typedef struct Driver {
    Searcher *searcher;
    const Routines *routines;
    Worker *worker;
    Snapshot *snapshot;
} Driver;

static inline Driver driver_of(Searcher *searcher, Snapshot *snapshot) {
    return (Driver){searcher, searcher->routines, searcher->workers[0], snapshot};
}

/* The log of the nodes that it would take to prove the score above alpha, or below it. */
int proof_cost(const Driver *driver, Board board, int alpha, bool above);

/* Until end_ration, the search is aborted once all threads have done about that much work, as the
 * log of a number of nodes. */
void begin_ration(const Driver *driver, int log_work);

/* Lets the search go on, unless it is stopped or past the budget's deadline. Returns whether it
 * had overrun its ration, and may go on. */
bool end_ration(const Driver *driver);

/* Searches are aborted from that time, by clock_seconds, until another is set. 0 is none. */
void set_soft_deadline(const Driver *driver, double deadline);

/* Says in the snapshot which search is beginning. */
void announce(const Driver *driver, const Goal *goal, outflank_pass pass);

/* One thin tree cannot keep a team busy, so a team asks on both sides of the goal's estimate at
 * once. The answers stay in the tables for the pass that follows. A selectivity of 0 means proofs.
 */
void ask_both_sides(const Driver *driver, const Goal *goal, int selectivity);

/* One exact null-window search, whose bound the goal takes. Returns the score, or NO_SCORE if the
 * search was aborted. */
int prove_goal(const Driver *driver, Goal *goal, int alpha);

#endif
