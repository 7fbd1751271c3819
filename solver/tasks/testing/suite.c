/* The seed fixes the order of each stage's questions. The program's speed decides only how far it
 * gets, and which large ones are left out for lack of time. */
#include "tasks/testing/suite.h"

#include <limits.h>
#include <math.h>

#include "base/clock.h"
#include "tasks/testing/diagnosis.h"
#include "tasks/testing/stages.h"

static const double default_time_limit = 60;

/* The part of the time that the stages share. The rest is for a slow answer, or a diagnosis. */
static const double planned_part = 0.85;

/* After a fault the other stages get this much of their time: the same bug may fail them all. */
static const double part_after_fault = 0.05;

/* A diagnosis gets this long however late it starts, and after the first no longer. */
static const double short_diagnosis = 2;

/* Many cases find more bugs than a few large ones, so none may take more of its stage's time. */
static const double largest_part = 0.04;

enum { MOST_CASES_SKIPPED = 64 };

static bool applies(const outflank_tester *tester, const Stage *stage) {
    const outflank_test_options *options = &tester->program.options;
    if (stage->largest_size == 0)
        return options->protocol == OUTFLANK_PROTOCOL_LINES; /* finished games: see can_ask */
    return stage->kind != WINDOWS || options->flags & OUTFLANK_WINDOW;
}

/* What earlier stages left over goes to this one and those after it. */
static double seconds_for(const outflank_tester *tester, const Stage *stage, double planned_end) {
    int shares = 0;
    for (const Stage *later = stage; later->name; later++)
        shares += applies(tester, later) ? later->share : 0;
    double seconds = (planned_end - clock_seconds()) * stage->share / shares;
    return tester->failed ? seconds * part_after_fault : seconds;
}

static bool is_ladder(const Stage *stage) {
    return stage->kind == LADDER || stage->kind == TIMED_LADDER;
}

static int size_of_case(const Stage *stage, int number, Random *random) {
    if (is_ladder(stage))
        return stage->least_size + number / stage->cases;
    int halvings = first_bit(random_next(random) | bit(63));
    return min_int(stage->least_size + halvings, stage->largest_size);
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

/* A stage asks one question of its least size whatever that takes, while the test has time. */
static bool has_time_for(const outflank_tester *tester, const Stage *stage, int size, double end) {
    if (tester->verdict.positions == 0 && size == stage->least_size)
        end = tester->deadline;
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
    double expected = made->count == 0 ? pace_expected(pace, made->size) : 0;
    for (int i = 0; i < made->count; i++)
        expected += pace_expected(pace, trial_of(made, i).size);
    return !is_ladder(stage) && made->size > stage->least_size &&
           expected > largest_part * stage_seconds;
}

static void run_stage(outflank_tester *tester, const Stage *stage, double seconds) {
    double end = clock_seconds() + seconds;
    uint64_t stream = (uint64_t)(stage - test_stages) << 32;
    int cases = is_ladder(stage) ? INT_MAX : stage->cases;
    for (int number = 0, skipped = 0; number < cases && skipped < MOST_CASES_SKIPPED;
         number++, skipped++) {
        Case made = {tester, random_stream(tester->program.options.seed, stream + number),
                     .number = number};
        made.size = size_of_case(stage, number, &made.random);
        if (!has_time_for(tester, stage, made.size, end) || is_too_large(&made, stage, seconds))
            continue;
        stage->make(&made);
        if (is_too_large(&made, stage, seconds))
            continue;
        skipped = 0;
        for (int i = 0; i < made.count && has_time_for(tester, stage, made.size, end); i++) {
            ask(tester, stage, trial_of(&made, i));
            if (tester->program.progress.answers == 1) /* starting up is no part of the stage */
                end = clock_seconds() + seconds;
        }
    }
}

bool run_next_stage(outflank_tester *tester) {
    Program *program = &tester->program;
    const Stage *stage = &test_stages[tester->next_stage];
    while (stage->name && !applies(tester, stage))
        stage++;
    double limit =
        program->options.time_limit > 0 ? program->options.time_limit : default_time_limit;
    tester->deadline = program->began + limit;
    bool hopeless = program->progress.answers == 0 || program->timed_out || !can_go_on(tester);
    if (!stage->name || (tester->failed && hopeless))
        return false;
    tester->next_stage = (int)(stage - test_stages) + 1;
    tester->verdict.stage = program->progress.stage = stage->name;
    run_stage(tester, stage, seconds_for(tester, stage, program->began + planned_part * limit));
    return true;
}
