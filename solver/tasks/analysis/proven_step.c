/* The next step gives the score of the move played, so a proof needs only to look for a better one.
 */
#include "solver/solve.h"
#include "tasks/analysis/steps.h"

enum { BELOW_ALL = -MAX_SCORE - 1, ABOVE_ALL = MAX_SCORE + 1 };

static outflank_status search_above(Analyst *analyst, const outflank_step *step, int played,
                                    double seconds, outflank_result *result) {
    uint32_t all_moves = analyst->request.flags & OUTFLANK_ALL_MOVES;
    outflank_request request = {.size = sizeof request,
                                .flags = begin_search(analyst) | all_moves | OUTFLANK_WINDOW,
                                .window_lower = all_moves ? BELOW_ALL : played,
                                .window_upper = ABOVE_ALL,
                                .time_limit = seconds,
                                .progress = report_analysis_progress,
                                .user = analyst};
    outflank_status status =
        solver_prove(analyst->solver, board_of(&step->position), &request, result);
    if (status != OUTFLANK_OK)
        return status;
    analyst->analysis->nodes += result->nodes;
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED)
        return OUTFLANK_STOPPED;
    return result->upper < played ? OUTFLANK_ERROR_CONTRADICTION : OUTFLANK_OK;
}

outflank_status prove_step(Analyst *analyst, outflank_step *step, double seconds) {
    bool is_last = step->move == NO_MOVE;
    int played = is_last ? BELOW_ALL : -step[1].best_score;
    outflank_result result = {.lower = played};
    outflank_status status =
        step->move == PASS ? OUTFLANK_OK : search_above(analyst, step, played, seconds, &result);
    if (status != OUTFLANK_OK)
        return status;
    int best = max_int(result.lower, played);
    if (best > played) {
        step->line_length = (uint8_t)result.pv_length;
        memcpy(step->line, result.pv, result.pv_length);
    } else {
        follow_game(step);
    }
    step->exact = true;
    step->loss_lower = step->loss_upper = (uint8_t)(is_last ? 0 : best - played);
    set_scores(step, best, best - step->loss_lower);
    for (int i = 0; i < result.move_count; i++)
        if (result.moves[i].move != PASS)
            step->move_scores[result.moves[i].move] = (int8_t)result.moves[i].lower;
    return OUTFLANK_OK;
}
