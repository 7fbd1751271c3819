/* A game is solved backwards on one table. Each step then knows the score of the move played from
 * the step after it, and most need only the proof that no other move is better. */
#include "outflank/analysis.h"

#include "base/sized.h"
#include "engine/solver.h"

enum { BELOW_ALL = -MAX_SCORE - 1, ABOVE_ALL = MAX_SCORE + 1 };

typedef struct Analyst {
    outflank_solver *solver;
    outflank_analysis_request request;
    outflank_analysis *analysis;
    int empties; /* of the position in hand */
    bool table_is_ours;
} Analyst;

static void report_progress(const outflank_progress *progress, void *user) {
    const Analyst *analyst = user;
    analyst->request.progress(analyst->empties, analyst->analysis->seconds + progress->seconds,
                              analyst->request.user);
}

/* Asks for the score if it is above `known`. */
static outflank_status solve_above(Analyst *analyst, const outflank_position *position, int known,
                                   outflank_result *result) {
    outflank_request request = {.size = sizeof request,
                                .flags = analyst->request.flags | OUTFLANK_WINDOW | OUTFLANK_NO_PV |
                                         (analyst->table_is_ours ? OUTFLANK_KEEP_TABLE : 0),
                                .window_lower = known,
                                .window_upper = ABOVE_ALL,
                                .progress = analyst->request.progress ? report_progress : NULL,
                                .user = analyst};
    analyst->empties = outflank_empties(position);
    analyst->table_is_ours = true;
    outflank_status status =
        solver_search(analyst->solver, board_of(position), &request, NULL, result);
    if (status != OUTFLANK_OK)
        return status;
    analyst->analysis->nodes += result->nodes;
    analyst->analysis->seconds += result->seconds;
    return result->outcome == OUTFLANK_OUTCOME_STOPPED ? OUTFLANK_STOPPED : OUTFLANK_OK;
}

static outflank_status solve_step(Analyst *analyst, outflank_step *step) {
    bool last = step->move == NO_MOVE;
    int played = last ? BELOW_ALL : -step[1].best_score;
    outflank_result result = {.lower = played, .upper = played};
    if (step->move != PASS) {
        int known = analyst->request.flags & OUTFLANK_ALL_MOVES ? BELOW_ALL : played;
        outflank_status status = solve_above(analyst, &step->position, known, &result);
        if (status != OUTFLANK_OK)
            return status;
    }
    if (result.upper < played)
        return OUTFLANK_ERROR_CONTRADICTION;
    int best = max_int(result.lower, played);
    int score = last ? best : played;
    step->score = (int8_t)score;
    step->best_move = best > played ? (uint8_t)result.move : step->move;
    step->best_score = (int8_t)best;
    step->loss = (uint8_t)(best - score);
    step->changes_result = best > score && best >= 0 && score <= 0;
    for (int i = 0; i < result.move_count; i++)
        if (result.moves[i].move != PASS)
            step->move_scores[result.moves[i].move] = (int8_t)result.moves[i].lower;
    return OUTFLANK_OK;
}

static outflank_status solve_backwards(Analyst *analyst) {
    outflank_analysis *analysis = analyst->analysis;
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && analysis->solved_from > analysis->wanted_from) {
        status = solve_step(analyst, &analysis->steps[analysis->solved_from - 1]);
        analysis->solved_from -= status == OUTFLANK_OK;
    }
    if (status == OUTFLANK_ERROR_CONTRADICTION) {
        solver_drop_tables(analyst->solver);
        analysis->solved_from = analysis->ply_count + 1;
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

static void summarize(outflank_analysis *analysis) {
    analysis->decisive_ply = -1;
    for (int ply = analysis->solved_from; ply < analysis->ply_count; ply++) {
        const outflank_step *step = &analysis->steps[ply];
        analysis->lost[step->position.side] += step->loss;
        if (step->changes_result)
            analysis->decisive_ply = ply;
    }
}

outflank_status outflank_analyze(outflank_solver *solver, const outflank_record *game, int empties,
                                 const outflank_analysis_request *wanted,
                                 outflank_analysis *answer) {
    outflank_analysis analysis = {0};
    Analyst analyst = {.solver = solver, .analysis = &analysis};
    if (!solver || !sized_valid(game) || !sized_valid(answer) || game->ply_count < 0 ||
        game->ply_count > OUTFLANK_MAX_PLIES ||
        !sized_read(&analyst.request, sizeof analyst.request, wanted) ||
        (analyst.request.flags & ~OUTFLANK_ALL_MOVES))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = replay(game, empties, &analysis);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    status = solve_backwards(&analyst);
    solver_release(solver);
    summarize(&analysis);
    sized_write(answer, &analysis, sizeof analysis);
    return status;
}
