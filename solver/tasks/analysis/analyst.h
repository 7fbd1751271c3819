/* A game being analysed, from its end backwards, on one table. */
#ifndef OUTFLANK_ANALYSIS_ANALYST_H
#define OUTFLANK_ANALYSIS_ANALYST_H

#include "outflank/analysis.h"
#include "solver/solver.h"

enum { BELOW_ALL = -MAX_SCORE - 1, ABOVE_ALL = MAX_SCORE + 1 };

typedef struct Analyst {
    outflank_solver *solver;
    outflank_analysis_request request;
    outflank_analysis *analysis;
    double start;
    int empties; /* of the position in hand */
    bool table_is_ours;
} Analyst;

/* Counts a search of that position as begun, and gives the flags that all searches take. */
uint32_t begin_search(Analyst *analyst, const outflank_position *position);

/* An outflank_progress_callback for an Analyst, or null if nobody listens. */
outflank_progress_callback progress_of(const Analyst *analyst);

/* The score of the move played, by the step after; BELOW_ALL in the last. */
int played_score(const outflank_step *step);

/* Fills in a step from the best score found, which may be below the played one, and its line. */
void conclude_step(outflank_step *step, int best, const uint8_t *line, int length);

/* Each fills in a step whose successor is done. A `seconds` of 0 is no limit. */
outflank_status prove_step(Analyst *analyst, outflank_step *step, double seconds);
outflank_status estimate_step(Analyst *analyst, outflank_step *step, double seconds);

#endif
