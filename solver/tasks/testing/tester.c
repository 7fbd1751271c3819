#include "tasks/testing/tester.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "board/board.h"

/* Of our nodes: a plain alpha-beta search needs hundreds of its own for each. */
static const double slowest_nodes_per_second = 50000;

/* A question asked just before the deadline still gets this long. */
static const double last_wait = 2;

enum { LONGEST_HISTORY = 1 << 20 };

bool can_go_on(const outflank_tester *tester) {
    return tester->program.status == OUTFLANK_OK && clock_seconds() < tester->deadline;
}

static void tick(const outflank_progress *progress, void *program) {
    (void)progress;
    program_tick(program, 0);
}

bool solve_exactly(outflank_tester *tester, const outflank_position *position, uint32_t flags,
                   outflank_result *result) {
    Program *program = &tester->program;
    outflank_request request = {
        .size = sizeof request, .flags = flags, .progress = tick, .user = program};
    if (isfinite(tester->deadline))
        request.time_limit = fmax(tester->deadline - clock_seconds(), last_wait);
    result->size = sizeof *result;
    return program_check(program, outflank_solve(program->solver, position, &request, result)) &&
           program_tick(program, 0) && result->outcome == OUTFLANK_OUTCOME_EXACT;
}

bool prepare_trial(outflank_tester *tester, Trial *trial, double *seconds) {
    outflank_question *question = &trial->question;
    outflank_result ours;
    if (!solve_exactly(tester, &question->position,
                       OUTFLANK_NO_PV | (seconds ? 0 : OUTFLANK_KEEP_TABLE), &ours))
        return false;
    if (tester->program.options.flags & OUTFLANK_WINDOW && !has_window(question)) {
        question->alpha = -MAX_SCORE;
        question->beta = MAX_SCORE;
    }
    question->score = ours.lower;
    trial->best_move = ours.move;
    trial->nodes = ours.nodes > trial->nodes ? ours.nodes : trial->nodes;
    if (seconds)
        *seconds = ours.seconds;
    return true;
}

Patience allowed_patience(const outflank_tester *tester, Patience patience) {
    const Program *program = &tester->program;
    double start_up = program->running ? 0 : 3 * tester->pace.start_up;
    patience = (Patience){patience.wait + start_up, patience.hang + start_up};
    if (program->options.timeout > 0)
        patience =
            (Patience){program->options.timeout, fmin(program->options.timeout, patience.hang)};
    patience.wait = fmin(patience.wait, fmax(tester->deadline - clock_seconds(), last_wait));
    return patience;
}

/* The suite waits for its very first answer as long as it can, since nothing is known yet. */
static Patience patience_for(const outflank_tester *tester, const Trial *trial) {
    if (!tester->verdict.stage)
        return fixed_patience((double)trial->nodes / slowest_nodes_per_second);
    return tester->program.progress.answers > 0 ? pace_patience(&tester->pace, trial->size)
                                                : (Patience){INFINITY, 0};
}

void restart_program(outflank_tester *tester) {
    program_stop(&tester->program, false);
    tester->history.length = 0;
}

/* A full history forgets its older half. */
static bool remember(outflank_tester *tester, const Trial *trial) {
    Trials *history = &tester->history;
    if (history->length == LONGEST_HISTORY) {
        history->length /= 2;
        memcpy(history->at, history->at + history->length, history->length * sizeof *trial);
    }
    if (history->length == history->capacity) {
        size_t capacity = history->capacity ? 2 * history->capacity : 1024;
        Trial *grown = realloc(history->at, capacity * sizeof *trial);
        if (!grown)
            return program_check(&tester->program, OUTFLANK_ERROR_MEMORY);
        *history = (Trials){grown, history->length, capacity};
    }
    history->at[history->length++] = *trial;
    return true;
}

/* Outside the window, any true bound from the window's edge to the score is right. */
static bool score_fits(const outflank_question *question, double answered) {
    if (has_window(question) && question->score <= question->alpha)
        return question->score <= answered && answered <= question->alpha;
    if (has_window(question) && question->score >= question->beta)
        return question->beta <= answered && answered <= question->score;
    return answered == question->score;
}

/* A move must reach the score, or beta. A finished game and a search that fails low have none. */
static Outcome judge(outflank_tester *tester, const Trial *trial) {
    const outflank_question *question = &trial->question;
    int move = trial->answer.move;
    if (!isnan(trial->answer.score) && !score_fits(question, trial->answer.score))
        return WRONG_SCORE;
    if (move == NO_MOVE || move == trial->best_move || outflank_game_over(&question->position) ||
        (has_window(question) && question->score <= question->alpha))
        return RIGHT;
    outflank_position child = question->position;
    outflank_result ours;
    if (outflank_play(&child, move) != OUTFLANK_OK)
        return WRONG_MOVE;
    if (!solve_exactly(tester, &child, OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE, &ours))
        return UNDECIDED;
    int needed = has_window(question) ? min_int(question->score, question->beta) : question->score;
    return -ours.lower >= needed ? RIGHT : WRONG_MOVE;
}

Outcome run_trial(outflank_tester *tester, Trial *trial) {
    Program *program = &tester->program;
    Patience patience = allowed_patience(tester, patience_for(tester, trial));
    if (!program->running)
        tester->history.length = 0;
    trial->answer = (Answer){NAN, NO_MOVE};
    if (!remember(tester, trial))
        return UNDECIDED;
    if (!ask_score(program, &trial->question, patience.wait, &trial->answer)) {
        trial->answer = (Answer){NAN, NO_MOVE};
        program_stop(program, false);
        bool only_slow = program->timed_out && patience.wait < patience.hang;
        return only_slow || program->status != OUTFLANK_OK ? UNDECIDED : MISBEHAVED;
    }
    if (program->answers_since_start == 1)
        tester->pace.start_up = fmax(tester->pace.start_up, program->seconds);
    else
        pace_add(&tester->pace, trial->size, program->seconds);
    return judge(tester, trial);
}

void add_timing(outflank_tester *tester, const Trial *trial, double our_seconds) {
    int empties = outflank_empties(&trial->question.position);
    outflank_timing *timing = tester->timings;
    outflank_timing *end = timing + tester->verdict.timing_count;
    while (timing < end && timing->empties < empties)
        timing++;
    if (timing == end || timing->empties > empties) {
        memmove(timing + 1, timing, (size_t)(end - timing) * sizeof *timing);
        *timing = (outflank_timing){.empties = empties};
        tester->verdict.timing_count++;
    }
    timing->positions++;
    timing->seconds += our_seconds;
    timing->program_seconds += tester->program.seconds;
    tester->verdict.timings = tester->timings;
}

void report_trouble(outflank_tester *tester) {
    tester->verdict.ok = false;
    tester->verdict.error = memcpy(tester->error, tester->program.trouble, sizeof tester->error);
}
