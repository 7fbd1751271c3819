/* Works back through a game: proofs as far as the time allows, and estimates before them. */
#include <math.h>

#include "base/sized.h"
#include "tasks/analysis/steps.h"
#include "tasks/analysis/summary.h"

/* Of a time limit: the proofs end at the first share, and the estimates are planned to end at the
 * second. Each search gets an even part of what is left. A step may take three, which favours the
 * later moves, where most mistakes are made. */
#define PROOF_SHARE 0.5
#define PLANNED_SHARE 0.96
#define LEAST_SECONDS 1e-6

static double seconds_until(const Analyst *analyst, double share) {
    double limit = analyst->request.time_limit;
    return limit > 0 ? fmax(analyst->start + limit * share - clock_seconds(), LEAST_SECONDS) : 0;
}

static void announce(const Analyst *analyst, int ply) {
    if (analyst->request.step_done)
        analyst->request.step_done(&analyst->analysis->steps[ply], ply, analyst->request.user);
}

static outflank_status prove_backwards(Analyst *analyst, int empties) {
    outflank_analysis *analysis = analyst->analysis;
    for (int ply = analysis->solved_from - 1; ply >= analysis->wanted_from; ply--) {
        outflank_step *step = &analysis->steps[ply];
        analyst->empties = outflank_empties(&step->position);
        if (analyst->empties > empties && !outflank_game_over(&step->position))
            break;
        outflank_status status = prove_step(analyst, step, seconds_until(analyst, PROOF_SHARE));
        if (status == OUTFLANK_STOPPED && !solver_cancelled(analyst->solver))
            break; /* the rest of the time is for estimates */
        if (status != OUTFLANK_OK)
            return status;
        analysis->solved_from = ply;
        analysis->analysed_from = min_int(analysis->analysed_from, ply);
        announce(analyst, ply);
    }
    return OUTFLANK_OK;
}

static outflank_status estimate_backwards(Analyst *analyst) {
    outflank_analysis *analysis = analyst->analysis;
    for (int ply = analysis->analysed_from - 1; ply >= analysis->wanted_from; ply--) {
        outflank_step *step = &analysis->steps[ply];
        analyst->empties = outflank_empties(&step->position);
        double seconds = seconds_until(analyst, PLANNED_SHARE) / (ply - analysis->wanted_from + 2);
        outflank_status status = estimate_step(analyst, step, seconds);
        if (status != OUTFLANK_OK)
            return status;
        analysis->analysed_from = ply;
        announce(analyst, ply);
    }
    return OUTFLANK_OK;
}

static outflank_status replay(const outflank_record *game, outflank_analysis *analysis) {
    outflank_position position = game->start;
    outflank_status status = outflank_check_position(&position);
    analysis->ply_count = game->ply_count;
    analysis->solved_from = analysis->analysed_from = game->ply_count + 1;
    for (int ply = 0; ply <= game->ply_count && status == OUTFLANK_OK; ply++) {
        outflank_step *step = &analysis->steps[ply];
        step->position = position;
        step->move = ply < game->ply_count ? game->plies[ply] : NO_MOVE;
        step->number = (uint8_t)(outflank_empties(&game->start) - outflank_empties(&position) + 1);
        memset(step->move_scores, OUTFLANK_NO_SCORE, sizeof step->move_scores);
        if (ply < game->ply_count)
            status = outflank_play(&position, step->move);
    }
    return status;
}

static bool is_same_step(const outflank_step *one, const outflank_step *other) {
    return one->position.black == other->position.black &&
           one->position.white == other->position.white &&
           one->position.side == other->position.side && one->move == other->move &&
           one->number == other->number;
}

/* Takes over the known steps from `first` on. False if they are not this game's. */
static bool take_known_steps(const outflank_analysis_request *request, int first,
                             outflank_analysis *analysis) {
    int offset = analysis->ply_count + 1 - request->known_count;
    if (request->known_count < 0 || offset < 0 || (request->known_count > 0 && !request->known))
        return false;
    for (int ply = analysis->ply_count; ply >= max_int(offset, first); ply--) {
        const outflank_step *known = &request->known[ply - offset];
        if (!is_same_step(known, &analysis->steps[ply]) ||
            known->line_length > OUTFLANK_MAX_PLIES ||
            (known->exact && analysis->solved_from > ply + 1))
            return false;
        analysis->steps[ply] = *known;
        analysis->analysed_from = ply;
        analysis->solved_from -= known->exact;
    }
    return true;
}

/* Settles which steps are wanted, and which of them are done. False if the request is not valid. */
static bool plan(const outflank_analysis_request *request, int empties,
                 outflank_analysis *analysis) {
    int first = 0;
    while (first < analysis->ply_count && analysis->steps[first].number < request->from_move)
        first++;
    if (!take_known_steps(request, first, analysis))
        return false;
    while (request->time_limit == 0 && first < analysis->analysed_from &&
           outflank_empties(&analysis->steps[first].position) > empties)
        first++;
    analysis->wanted_from = first;
    return first <= analysis->ply_count;
}

outflank_status outflank_analyze(outflank_solver *solver, const outflank_record *game, int empties,
                                 const outflank_analysis_request *wanted,
                                 outflank_analysis *answer) {
    outflank_analysis analysis = {0};
    Analyst analyst = {.solver = solver, .analysis = &analysis, .start = clock_seconds()};
    const outflank_analysis_request *request = &analyst.request;
    if (!solver || !sized_valid(game) || !sized_valid(answer) || game->ply_count < 0 ||
        game->ply_count > OUTFLANK_MAX_PLIES ||
        !sized_read(&analyst.request, sizeof analyst.request, wanted) ||
        (request->flags & ~OUTFLANK_ALL_MOVES) || !(request->time_limit >= 0) ||
        request->from_move < 0)
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = replay(game, &analysis);
    if (status != OUTFLANK_OK)
        return status;
    if (!plan(request, empties, &analysis))
        return OUTFLANK_ERROR_ARGUMENT;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    status = prove_backwards(&analyst, empties);
    if (status == OUTFLANK_OK)
        status = estimate_backwards(&analyst);
    if (status == OUTFLANK_ERROR_CONTRADICTION) {
        solver_drop_tables(solver);
        analysis.solved_from = analysis.analysed_from = analysis.ply_count + 1;
    }
    analysis.seconds = clock_seconds() - analyst.start;
    solver_release(solver);
    summarize_analysis(&analysis);
    sized_write(answer, &analysis, sizeof analysis);
    return status;
}
