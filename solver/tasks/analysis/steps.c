/* Each step knows the score of the move played from the step after it, so it needs only to look for
 * a better move. */
#include <math.h>

#include "solver/solve.h"
#include "tasks/analysis/analyst.h"
#include "tasks/estimate/estimate.h"

/* An estimated line is a few moves, each by a short search. */
enum { ESTIMATED_LINE = 6, LINE_DEPTH = 2 };

/* In discs: a search that overrates the move played by this much may also be hiding a better. */
#define SURPRISE 3.0

uint32_t begin_search(Analyst *analyst, const outflank_position *position) {
    bool keep = analyst->table_is_ours;
    analyst->empties = outflank_empties(position);
    analyst->table_is_ours = true;
    return keep ? OUTFLANK_KEEP_TABLE : 0;
}

static void report_progress(const outflank_progress *progress, void *user) {
    (void)progress;
    const Analyst *analyst = user;
    analyst->request.progress(analyst->empties, clock_seconds() - analyst->start,
                              analyst->request.user);
}

outflank_progress_callback progress_of(const Analyst *analyst) {
    return analyst->request.progress ? report_progress : NULL;
}

int played_score(const outflank_step *step) {
    return step->move == NO_MOVE ? BELOW_ALL : -step[1].best_score;
}

void conclude_step(outflank_step *step, int best, const uint8_t *line, int length) {
    int played = played_score(step);
    int score = step->move == NO_MOVE ? best : played;
    if (best > played) {
        step->line_length = (uint8_t)length;
        memcpy(step->line, line, length);
    } else {
        best = played;
        step->line_length = (uint8_t)(1 + step[1].line_length);
        step->line[0] = step->move;
        memcpy(step->line + 1, step[1].line, step[1].line_length);
    }
    if (!step->exact)
        step->line_length = (uint8_t)min_int(step->line_length, ESTIMATED_LINE);
    step->score = (int8_t)score;
    step->best_move = step->line_length ? step->line[0] : NO_MOVE;
    step->best_score = (int8_t)best;
    step->loss = (uint8_t)(best - score);
    step->changes_result = best > score && best >= 0 && score <= 0;
}

outflank_status prove_step(Analyst *analyst, outflank_step *step, double seconds) {
    int played = played_score(step);
    outflank_result result = {.lower = played, .upper = played};
    if (step->move != PASS) {
        uint32_t all_moves = analyst->request.flags & OUTFLANK_ALL_MOVES;
        outflank_request request = {.size = sizeof request,
                                    .flags = begin_search(analyst, &step->position) | all_moves |
                                             OUTFLANK_WINDOW,
                                    .window_lower = all_moves ? BELOW_ALL : played,
                                    .window_upper = ABOVE_ALL,
                                    .time_limit = seconds,
                                    .progress = progress_of(analyst),
                                    .user = analyst};
        outflank_status status =
            solver_prove(analyst->solver, board_of(&step->position), &request, &result);
        if (status != OUTFLANK_OK)
            return status;
        analyst->analysis->nodes += result.nodes;
        if (result.outcome == OUTFLANK_OUTCOME_STOPPED)
            return OUTFLANK_STOPPED;
    }
    if (result.upper < played)
        return OUTFLANK_ERROR_CONTRADICTION;
    step->exact = true;
    conclude_step(step, result.lower, result.pv, result.pv_length);
    for (int i = 0; i < result.move_count; i++)
        if (result.moves[i].move != PASS)
            step->move_scores[result.moves[i].move] = (int8_t)result.moves[i].lower;
    return OUTFLANK_OK;
}

static outflank_status estimate(Analyst *analyst, const outflank_position *position,
                                outflank_estimate_request request, outflank_estimation *found) {
    request.size = sizeof request;
    request.flags |= begin_search(analyst, position);
    request.progress = progress_of(analyst);
    request.user = analyst;
    outflank_status status = solver_estimate(analyst->solver, board_of(position), &request, found);
    analyst->analysis->nodes += status == OUTFLANK_OK ? found->nodes : 0;
    return status == OUTFLANK_OK && solver_cancelled(analyst->solver) ? OUTFLANK_STOPPED : status;
}

static int even_score(double value) {
    return 2 * (int)lround(value / 2);
}

/* `line` starts with a move. Returns its length. */
static int extend_line(Analyst *analyst, outflank_position position, uint8_t *line) {
    int length = 1;
    outflank_estimate_request request = {.flags = OUTFLANK_TO_DEPTH, .depth = LINE_DEPTH};
    outflank_estimation reply;
    while (length < ESTIMATED_LINE && outflank_play(&position, line[length - 1]) == OUTFLANK_OK &&
           !outflank_game_over(&position) &&
           estimate(analyst, &position, request, &reply) == OUTFLANK_OK)
        line[length++] = (uint8_t)reply.best.move;
    return length;
}

outflank_status estimate_step(Analyst *analyst, outflank_step *step, double seconds) {
    int played = played_score(step);
    uint32_t all_moves = analyst->request.flags & OUTFLANK_ALL_MOVES;
    outflank_estimation found = {.best = {.move = step->move}};
    outflank_status status = OUTFLANK_OK;
    if (step->move == NO_MOVE || all_moves || count_bits(outflank_legal_moves(&step->position)) > 1)
        status = estimate(analyst, &step->position,
                          (outflank_estimate_request){.flags = all_moves, .time_limit = seconds},
                          &found);
    if (status == OUTFLANK_OK && !all_moves && found.nodes > 0 && found.best.move == step->move &&
        found.best.value > played + SURPRISE)
        status = estimate(
            analyst, &step->position,
            (outflank_estimate_request){.flags = OUTFLANK_ALL_MOVES, .time_limit = seconds},
            &found);
    if (status != OUTFLANK_OK)
        return status;
    outflank_move_estimate rival = found.best;
    if (rival.move == step->move && found.move_count > 1)
        rival = found.moves[1];
    int best = rival.move == step->move && step->move != NO_MOVE ? played : even_score(rival.value);
    uint8_t line[ESTIMATED_LINE] = {(uint8_t)rival.move};
    bool is_better = best > played && rival.move != NO_MOVE;
    conclude_step(step, best, line, is_better ? extend_line(analyst, step->position, line) : 0);
    for (int i = 0; all_moves && i < found.move_count; i++) {
        int move = found.moves[i].move;
        if (move != PASS)
            step->move_scores[move] =
                (int8_t)(move == step->move ? played : even_score(found.moves[i].value));
    }
    return OUTFLANK_OK;
}
