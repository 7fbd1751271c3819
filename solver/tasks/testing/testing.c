/* The public functions. */
#include "outflank/testing.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/sized.h"
#include "board/board.h"
#include "tasks/testing/diagnosis.h"
#include "tasks/testing/hunt.h"
#include "tasks/testing/suite.h"

static bool options_valid(const outflank_test_options *options) {
    const outflank_client *client = &options->client;
    uint32_t allowed = options->protocol == OUTFLANK_PROTOCOL_NBOARD ? 0 : OUTFLANK_WINDOW;
    return client->start && client->send && client->receive && client->has_ended && client->stop &&
           options->protocol >= OUTFLANK_PROTOCOL_LINES &&
           options->protocol <= OUTFLANK_PROTOCOL_CASSIO && !(options->flags & ~allowed) &&
           options->time_limit >= 0 && isfinite(options->time_limit) && options->timeout >= 0;
}

outflank_status outflank_tester_create(outflank_solver *solver,
                                       const outflank_test_options *options,
                                       outflank_tester **tester) {
    outflank_test_options ours;
    if (tester)
        *tester = NULL;
    if (!solver || !options || !tester || !sized_read(&ours, sizeof ours, options) ||
        !options_valid(&ours))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_tester *made = calloc(1, sizeof *made);
    if (!made)
        return OUTFLANK_ERROR_MEMORY;
    if (ours.protocol == OUTFLANK_PROTOCOL_CASSIO)
        ours.flags |= OUTFLANK_WINDOW;
    double now = clock_seconds();
    made->program = (Program){.solver = solver,
                              .options = ours,
                              .progress.size = sizeof made->program.progress,
                              .began = now,
                              .last_tick = now};
    made->largest_size = LARGEST_SIZE;
    *tester = made;
    return OUTFLANK_OK;
}

void outflank_tester_destroy(outflank_tester *tester) {
    if (!tester)
        return;
    take_leave(&tester->program);
    free(tester->history.at);
    free(tester->sequence);
    free(tester);
}

/* Returns the time. */
static double begin_call(outflank_tester *tester) {
    Program *program = &tester->program;
    double limit = program->options.time_limit;
    program->status = OUTFLANK_OK;
    program->progress.stage = NULL;
    tester->deadline = limit > 0 ? program->began + limit : INFINITY;
    tester->verdict = (outflank_test_verdict){.ok = true, .program_score = NAN};
    return clock_seconds();
}

static outflank_status end_call(outflank_tester *tester, double began,
                                outflank_test_verdict *verdict) {
    tester->verdict.seconds = clock_seconds() - began;
    if (tester->program.status == OUTFLANK_OK)
        sized_write(verdict, &tester->verdict, sizeof tester->verdict);
    return tester->program.status;
}

outflank_status outflank_test_stage(outflank_tester *tester, outflank_test_verdict *verdict) {
    if (!tester || !sized_valid(verdict))
        return OUTFLANK_ERROR_ARGUMENT;
    double began = begin_call(tester);
    return run_next_stage(tester) ? end_call(tester, began, verdict) : OUTFLANK_END;
}

static outflank_status check_question(const outflank_tester *tester,
                                      const outflank_question *question) {
    bool fits = tester->program.options.flags & OUTFLANK_WINDOW && has_window(question) &&
                question->alpha >= -MAX_SCORE && question->beta <= MAX_SCORE;
    if (!fits && question->alpha != question->beta)
        return OUTFLANK_ERROR_ARGUMENT;
    return outflank_check_position(&question->position);
}

static void try_position(outflank_tester *tester, outflank_question question) {
    outflank_test_verdict *verdict = &tester->verdict;
    Trial trial = {.question = question};
    double our_seconds = 0;
    if (!has_window(&question))
        trial.question.alpha = trial.question.beta = 0;
    Outcome outcome = can_go_on(tester) && prepare_trial(tester, &trial, &our_seconds)
                          ? run_trial(tester, &trial)
                          : UNDECIDED;
    verdict->score = trial.question.score;
    verdict->nodes = trial.nodes;
    verdict->program_score = trial.answer.score;
    verdict->positions += outcome < MISBEHAVED;
    add_timing(tester, &trial, our_seconds);
    if (outcome == UNDECIDED)
        program_check(&tester->program, OUTFLANK_STOPPED);
    else if (outcome != RIGHT)
        diagnose(tester, trial, outcome);
}

outflank_status outflank_test_positions(outflank_tester *tester, const outflank_question *questions,
                                        size_t count, outflank_test_verdict *verdict) {
    if (!tester || (!questions && count > 0) || !sized_valid(verdict))
        return OUTFLANK_ERROR_ARGUMENT;
    double began = begin_call(tester);
    Program *program = &tester->program;
    for (size_t i = 0; i < count; i++)
        program_check(program, check_question(tester, &questions[i]));
    for (size_t i = 0; i < count && tester->verdict.ok && program->status == OUTFLANK_OK; i++)
        if (can_ask(program, &questions[i].position))
            try_position(tester, questions[i]);
    return end_call(tester, began, verdict);
}

outflank_status outflank_test_perft(outflank_tester *tester, const outflank_position *position,
                                    const outflank_perft_request *request,
                                    outflank_test_verdict *verdict) {
    outflank_perft_request ours;
    if (!tester || !position || !request || !sized_valid(verdict) ||
        !sized_read(&ours, sizeof ours, request) || ours.depth < 0 ||
        ours.depth > OUTFLANK_MAX_PLIES ||
        tester->program.options.protocol != OUTFLANK_PROTOCOL_LINES)
        return OUTFLANK_ERROR_ARGUMENT;
    double began = begin_call(tester);
    hunt_wrong_count(tester, *position, ours);
    return end_call(tester, began, verdict);
}
