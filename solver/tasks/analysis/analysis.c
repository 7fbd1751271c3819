/* Works back through a game: proofs as far as the time allows, and estimates before them. */
#include <math.h>

#include "base/sized.h"
#include "tasks/analysis/analyst.h"

/* Of a time limit: the proofs end at the first share, and the estimates are planned to end at the
 * second. One may take two searches, so each is allowed less than its part of what is left. */
#define PROOF_SHARE 0.5
#define PLANNED_SHARE 0.96
#define ESTIMATE_CAUTION 0.85
#define LEAST_SECONDS 1e-6

static double seconds_until(const Analyst *analyst, double share) {
    double limit = analyst->request.time_limit;
    return limit > 0 ? fmax(analyst->start + limit * share - clock_seconds(), LEAST_SECONDS) : 0;
}

/* Returns 1 if the step is done, and else 0. */
static int announce(const Analyst *analyst, int ply, outflank_status status) {
    if (status == OUTFLANK_OK && analyst->request.step_done)
        analyst->request.step_done(&analyst->analysis->steps[ply], ply, analyst->request.user);
    return status == OUTFLANK_OK;
}

static outflank_status work_backwards(Analyst *analyst, int exact_empties) {
    outflank_analysis *analysis = analyst->analysis;
    bool timed = analyst->request.time_limit > 0;
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && analysis->solved_from > analysis->wanted_from) {
        outflank_step *step = &analysis->steps[analysis->solved_from - 1];
        if (outflank_empties(&step->position) > exact_empties)
            break;
        status = prove_step(analyst, step, seconds_until(analyst, PROOF_SHARE));
        analysis->solved_from -= announce(analyst, analysis->solved_from - 1, status);
    }
    if (timed && status == OUTFLANK_STOPPED && !solver_cancelled(analyst->solver))
        status = OUTFLANK_OK;
    analysis->analysed_from = analysis->solved_from;
    while (status == OUTFLANK_OK && analysis->analysed_from > analysis->wanted_from) {
        int left = analysis->analysed_from;
        double seconds = seconds_until(analyst, PLANNED_SHARE) * ESTIMATE_CAUTION / (left + 1);
        status = estimate_step(analyst, &analysis->steps[left - 1], seconds);
        analysis->analysed_from -= announce(analyst, left - 1, status);
    }
    if (status == OUTFLANK_ERROR_CONTRADICTION) {
        solver_drop_tables(analyst->solver);
        analysis->solved_from = analysis->analysed_from = analysis->ply_count + 1;
    }
    return status;
}

static outflank_status replay(const outflank_record *game, int empties,
                              outflank_analysis *analysis) {
    outflank_position position = game->start;
    outflank_status status = outflank_check_position(&position);
    analysis->ply_count = game->ply_count;
    analysis->solved_from = game->ply_count + 1;
    for (int ply = 0; ply <= game->ply_count && status == OUTFLANK_OK; ply++) {
        outflank_step *step = &analysis->steps[ply];
        step->position = position;
        step->move = ply < game->ply_count ? game->plies[ply] : NO_MOVE;
        step->number = (uint8_t)(outflank_empties(&game->start) - outflank_empties(&position) + 1);
        memset(step->move_scores, OUTFLANK_NO_SCORE, sizeof step->move_scores);
        analysis->wanted_from += outflank_empties(&position) > empties;
        if (ply < game->ply_count)
            status = outflank_play(&position, step->move);
    }
    return analysis->wanted_from > game->ply_count ? OUTFLANK_ERROR_ARGUMENT : status;
}

/* Estimates that favour the winner from the first move on do not show where a game turned. It is
 * then put down to the loser's worst estimated move. */
static int worst_estimated_move(const outflank_analysis *analysis) {
    const outflank_step *last = &analysis->steps[analysis->ply_count];
    int loser = last->position.side ^ (last->best_score > 0);
    int worst = -1;
    for (int ply = 0;
         last->best_score != 0 && ply < analysis->solved_from && ply < analysis->ply_count; ply++)
        if (analysis->steps[ply].position.side == loser &&
            analysis->steps[ply].loss > (worst < 0 ? 0 : analysis->steps[worst].loss))
            worst = ply;
    return worst;
}

static void summarize(outflank_analysis *analysis) {
    analysis->decisive_ply = -1;
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++) {
        const outflank_step *step = &analysis->steps[ply];
        analysis->lost[step->position.side] += step->loss;
        if (step->changes_result)
            analysis->decisive_ply = ply;
    }
    if (analysis->decisive_ply < 0 && analysis->analysed_from == 0)
        analysis->decisive_ply = worst_estimated_move(analysis);
}

outflank_status outflank_analyze(outflank_solver *solver, const outflank_record *game, int empties,
                                 const outflank_analysis_request *wanted,
                                 outflank_analysis *answer) {
    outflank_analysis analysis = {0};
    Analyst analyst = {.solver = solver, .analysis = &analysis, .start = clock_seconds()};
    if (!solver || !sized_valid(game) || !sized_valid(answer) || game->ply_count < 0 ||
        game->ply_count > OUTFLANK_MAX_PLIES ||
        !sized_read(&analyst.request, sizeof analyst.request, wanted) ||
        (analyst.request.flags & ~OUTFLANK_ALL_MOVES) || !(analyst.request.time_limit >= 0))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = replay(game, analyst.request.time_limit > 0 ? 64 : empties, &analysis);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    status = work_backwards(&analyst, empties);
    analysis.seconds = clock_seconds() - analyst.start;
    solver_release(solver);
    summarize(&analysis);
    sized_write(answer, &analysis, sizeof analysis);
    return status;
}
