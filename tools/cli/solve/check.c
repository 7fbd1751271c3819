/* Compares what is proven with what the input claims. Only a proof counts against a claim. */
#include <stdio.h>

#include "solve/answer.h"
#include "solve/back_end.h"

/* Whether a claim lies outside proven bounds. `move` is OUTFLANK_NO_MOVE for the best score. */
static bool refute(Answer *answer, int move, int claimed, int lower, int upper) {
    if (lower <= claimed && claimed <= upper)
        return false;
    snprintf(answer->disagreement, sizeof answer->disagreement,
             "%s %s %.12s, but the input says %+d",
             move == OUTFLANK_NO_MOVE ? "the score" : outflank_move_name(move),
             move == OUTFLANK_NO_MOVE ? "is" : "scores", bounds_label(lower, upper).text, claimed);
    return true;
}

static const outflank_known_move *claim_for(const outflank_record *record, int move) {
    for (int i = 0; i < record->known_count; i++)
        if (record->known[i].move == move)
            return &record->known[i];
    return NULL;
}

/* The input need not list every best move, so finding another one proves nothing about its own:
 * they must be searched. That is no part of the solve, and is left out of the nodes and time. */
static void search_claimed_move(outflank_solver *solver, const outflank_request *request,
                                const outflank_record *record, outflank_known_move claim,
                                Answer *answer) {
    outflank_position child = record->position;
    outflank_request test = {.size = sizeof test,
                             .flags = OUTFLANK_WINDOW | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE,
                             .window_lower = -claim.score,
                             .window_upper = -claim.score + 1};
    if (request->time_limit > 0) {
        test.time_limit = request->time_limit - answer->spent;
        answer->unchecked = test.time_limit <= 0;
        if (answer->unchecked)
            return;
    }
    outflank_result reply = {.size = sizeof reply};
    answer->status = outflank_play(&child, claim.move);
    if (answer->status == OUTFLANK_OK)
        answer->status = solve_and_time(solver, &child, &test, &reply, &answer->spent);
    if (answer->status == OUTFLANK_OK && reply.outcome != OUTFLANK_OUTCOME_ASSUMED &&
        !refute(answer, claim.move, claim.score, -reply.upper, -reply.lower))
        answer->unchecked = reply.outcome == OUTFLANK_OUTCOME_STOPPED;
}

void check_answer(outflank_solver *solver, const outflank_request *request,
                  const outflank_record *record, Answer *answer) {
    const outflank_result *result = &answer->result;
    answer->disagreement[0] = '\0';
    answer->unchecked = result->outcome == OUTFLANK_OUTCOME_STOPPED;
    if (!has_known_answer(record) ||
        refute(answer, OUTFLANK_NO_MOVE, record->score, result->lower, result->upper))
        return;
    for (int i = 0; i < result->move_count; i++) {
        outflank_move_score found = result->moves[i];
        const outflank_known_move *claim = claim_for(record, found.move);
        if (claim && refute(answer, found.move, claim->score, found.lower, found.upper))
            return;
    }
    const outflank_known_move *claim = claim_for(record, result->move);
    if (claim && refute(answer, result->move, claim->score, result->lower, result->upper))
        return;
    if (result->move_count > 0 || result->outcome != OUTFLANK_OUTCOME_EXACT)
        return;
    for (int i = 0; i < record->known_count && answer->status == OUTFLANK_OK &&
                    !answer->unchecked && !answer->disagreement[0];
         i++)
        if (record->known[i].score == record->score && record->known[i].move != result->move)
            search_claimed_move(solver, request, record, record->known[i], answer);
}
