#include "tasks/analysis/summary.h"

#include <stdlib.h>

/* An estimated lead of this many discs or fewer does not say who is winning. */
enum { CLOSE_LEAD = 4, NOBODY = -1 };

/* The side that a score of the step favours. */
static int leader(const outflank_step *step, int score) {
    return score == 0 ? NOBODY : step->position.side ^ (score < 0);
}

/* Whether it gave the game that winner, or for NOBODY a draw. An estimated mistake may start from a
 * little behind, since the mover may really have been ahead. */
static bool decides(const outflank_step *step, int winner) {
    if (step->exact)
        return step->changes_result;
    return step->loss_lower > 0 && step->best_score >= -CLOSE_LEAD && step->score <= 0 &&
           leader(step, step->score) == winner;
}

/* Goes back for as long as the final winner leads. If no mistake began that lead, it grew out of
 * moves that the estimates cannot tell from good ones, and none is blamed. */
static void find_turning_point(outflank_analysis *analysis) {
    const outflank_step *last = &analysis->steps[analysis->ply_count];
    int winner = leader(last, last->best_score);
    for (int ply = analysis->ply_count - 1; ply >= analysis->analysed_from; ply--) {
        const outflank_step *step = &analysis->steps[ply];
        if (decides(step, winner)) {
            analysis->decisive_ply = ply;
            analysis->close_ply = -1;
            return;
        }
        bool turns = leader(step, step->best_score) != winner;
        if (!step->exact && analysis->close_ply < 0 &&
            (turns || abs(step->best_score) <= CLOSE_LEAD))
            analysis->close_ply = ply;
        if (turns)
            return;
    }
}

void summarize_analysis(outflank_analysis *analysis) {
    analysis->decisive_ply = analysis->close_ply = -1;
    analysis->ending_winner = NOBODY;
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++) {
        const outflank_step *step = &analysis->steps[ply];
        analysis->lost[step->position.side] += step->loss;
        analysis->lost_proven[step->position.side] += step->exact ? step->loss : 0;
    }
    find_turning_point(analysis);
    if (analysis->solved_from < analysis->ply_count) {
        const outflank_step *first = &analysis->steps[analysis->solved_from];
        const outflank_step *last = &analysis->steps[analysis->ply_count];
        int winner = leader(first, first->best_score);
        analysis->ending_winner = (int16_t)winner;
        analysis->ending_held =
            (int16_t)(winner != NOBODY && winner == leader(last, last->best_score));
    }
}
