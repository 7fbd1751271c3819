/* The verdict on one move. Each function fills in a step whose successor is done, and leaves it as
 * it was after a failure. A `seconds` of 0 is no limit. */
#ifndef OUTFLANK_ANALYSIS_STEPS_H
#define OUTFLANK_ANALYSIS_STEPS_H

#include "tasks/analysis/analyst.h"

outflank_status prove_step(Analyst *analyst, outflank_step *step, double seconds);
outflank_status estimate_step(Analyst *analyst, outflank_step *step, double seconds);

/* Sets the line to the move played, and then best play from the next step. */
static inline void follow_game(outflank_step *step) {
    step->line_length = (uint8_t)min_int(1 + step[1].line_length, OUTFLANK_MAX_PLIES);
    step->line[0] = step->move;
    memcpy(step->line + 1, step[1].line, step->line_length - 1);
}

/* Call it once the line and the loss's interval are there. */
static inline void set_scores(outflank_step *step, int best, int played) {
    step->score = (int8_t)played;
    step->best_move = step->line_length ? step->line[0] : NO_MOVE;
    step->best_score = (int8_t)best;
    step->loss = (uint8_t)(best - played);
    step->changes_result = step->loss_lower > 0 && best >= 0 && played <= 0;
}

#endif
