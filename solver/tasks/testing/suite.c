/* The seed fixes the order of each stage's questions. The program's speed decides only how far it
 * gets, and which large ones are left out for lack of time. */
#include "tasks/testing/suite.h"

#include <limits.h>
#include <math.h>

#include "base/clock.h"
#include "tasks/testing/diagnosis.h"
#include "tasks/testing/stages.h"

static const double default_time_limit = 60;

/* A shorter limit is stretched to this, but only for each stage's least answers. */
static const double least_time_limit = 5;

/* The part of the time that the stages share. The rest is for a slow answer, or a diagnosis. */
static const double planned_part = 0.85;

/* After a fault the other stages get this much of their time: the same bug may fail them all. */
static const double part_after_fault = 0.05;

/* A diagnosis gets this long however late it starts, and after the first no longer. */
static const double short_diagnosis = 2;

/* Many cases find more bugs than a few large ones, so none may take more of its stage's time. */
static const double largest_part = 0.04;

/* A stage with fewer answers has not passed. */
enum { LEAST_ANSWERS = 2 };

enum { MOST_CASES_SKIPPED = 64 };

static bool applies(const outflank_tester *tester, const Stage *stage) {
    const outflank_test_options *options = &tester->program.options;
    if (stage->largest_size == 0)
        return options->protocol == OUTFLANK_PROTOCOL_LINES; /* finished games: see can_ask */
    return stage->kind != WINDOWS || options->flags & OUTFLANK_WINDOW;
}

/* What earlier stages left over goes to this one and those after it, less what their least answers
 * will take. */
static double seconds_for(const outflank_tester *tester, const Stage *stage, double planned_end) {
    double seconds = planned_end - clock_seconds();
    int shares = stage->share;
    for (const Stage *later = stage + 1; later->name; later++)
        if (applies(tester, later)) {
            shares += later->share;
            seconds -= LEAST_ANSWERS * pace_expected(&tester->pace, EVEN_SIZE);
        }
    return seconds * stage->share / shares * (tester->failed ? part_after_fault : 1);
}

static bool is_ladder(const Stage *stage) {
    return stage->kind == LADDER || stage->kind == TIMED_LADDER;
}

/* Its questions are not yet made. */
static Case numbered_case(outflank_tester *tester, const Stage *stage, int number) {
    uint64_t stream = (uint64_t)(stage - test_stages) << 32;
    Case made = {tester, random_stream(tester->program.options.seed, stream + number),
                 .number = number};
    int halvings = first_bit(random_next(&made.random) | bit(63));
    made.size = is_ladder(stage) ? stage->least_size + number / stage->cases
                                 : min_int(stage->least_size + halvings, stage->largest_size);
    return made;
}

static void follow_up(outflank_tester *tester, Trial failed, Outcome outcome) {
    double soon = clock_seconds() + short_diagnosis;
    tester->deadline = tester->failed ? soon : fmax(tester->deadline, soon);
    diagnose(tester, failed, outcome);
    tester->failed = true;
}

static void ask(outflank_tester *tester, const Stage *stage, Trial trial) {
    double our_seconds = 0;
    bool timed = stage->kind == TIMED_LADDER;
    if (!can_ask(&tester->program, &trial.question.position) ||
        !prepare_trial(tester, &trial, timed ? &our_seconds : NULL))
        return;
    Outcome outcome = run_trial(tester, &trial);
    tester->verdict.positions += outcome < MISBEHAVED;
    if (outcome == UNDECIDED) {
        tester->verdict.abandoned++;
        tester->largest_size = trial.size - 1;
    } else if (outcome != RIGHT) {
        follow_up(tester, trial, outcome);
    } else if (timed) {
        add_timing(tester, &trial, our_seconds);
    }
}

static bool has_time_for(const outflank_tester *tester, const Stage *stage, int size, double end) {
    return tester->verdict.ok && can_go_on(tester) &&
           size <= min_int(stage->largest_size, tester->largest_size) &&
           clock_seconds() + pace_expected(&tester->pace, size) < end;
}

static Trial trial_of(const Case *made, int i) {
    int empties = outflank_empties(&made->questions[i].position);
    return (Trial){made->questions[i], .size = min_int(made->size, empties)};
}

/* A case that is not yet made counts as one question. */
static bool is_too_large(const Case *made, const Stage *stage, double stage_seconds) {
    const Pace *pace = &made->tester->pace;
    double thinking = made->count == 0 ? pace_thinking(pace, made->size) : 0;
    for (int i = 0; i < made->count; i++)
        thinking += pace_thinking(pace, trial_of(made, i).size);
    return !is_ladder(stage) && made->size > stage->least_size &&
           thinking > largest_part * stage_seconds;
}

/* Small questions, which even a slow program must answer. Returns the number of cases used. */
static int ask_the_least(outflank_tester *tester, const Stage *stage) {
    int number = 0;
    while (tester->verdict.ok && tester->verdict.positions < LEAST_ANSWERS && can_go_on(tester)) {
        Case made = numbered_case(tester, stage, number++);
        made.size = min_int(stage->least_size, EVEN_SIZE);
        stage->make(&made);
        if (made.count > 0)
            ask(tester, stage, trial_of(&made, 0));
    }
    return number;
}

static void run_stage(outflank_tester *tester, const Stage *stage, double planned_end) {
    int number = ask_the_least(tester, stage);
    tester->verdict.ok &= tester->verdict.positions >= LEAST_ANSWERS;
    double seconds = seconds_for(tester, stage, planned_end);
    double end = clock_seconds() + seconds;
    int cases = is_ladder(stage) ? INT_MAX : stage->cases;
    for (int skipped = 0; number < cases && skipped < MOST_CASES_SKIPPED; number++, skipped++) {
        Case made = numbered_case(tester, stage, number);
        if (!has_time_for(tester, stage, made.size, end) || is_too_large(&made, stage, seconds))
            continue;
        stage->make(&made);
        if (is_too_large(&made, stage, seconds))
            continue;
        skipped = 0;
        for (int i = 0; i < made.count && has_time_for(tester, stage, made.size, end); i++)
            ask(tester, stage, trial_of(&made, i));
    }
}

bool run_next_stage(outflank_tester *tester) {
    Program *program = &tester->program;
    const Stage *stage = &test_stages[tester->next_stage];
    while (stage->name && !applies(tester, stage))
        stage++;
    double limit =
        program->options.time_limit > 0 ? program->options.time_limit : default_time_limit;
    tester->deadline = program->began + fmax(limit, least_time_limit);
    bool hopeless = program->progress.answers == 0 || program->timed_out || !can_go_on(tester);
    if (!stage->name || (tester->failed && hopeless))
        return false;
    tester->next_stage = (int)(stage - test_stages) + 1;
    tester->verdict.stage = program->progress.stage = stage->name;
    run_stage(tester, stage, program->began + planned_part * limit);
    return true;
}
