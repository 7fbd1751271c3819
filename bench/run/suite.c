#include "run/suite.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Turn {
    SuiteRuns *suite;
    outflank_solver *solver;
    int threads;
    bool finished;
} Turn;

/* An answer that the suite does not give must at least be that of the first run. */
static void check_against_first_run(const Problem *problem, Sample first, Sample *sample) {
    if (!problem->known && sample->answer != first.answer)
        sample->wrong =
            !fail(EXIT_DISAGREED,
                  "position %s: the answer is %" PRId64 ", but the first run says %" PRId64,
                  problem->name, sample->answer, first.answer);
}

static void take_turn(void *user) {
    Turn *turn = user;
    SuiteRuns *suite = turn->suite;
    Workload *workload = &suite->workload;
    Run *run = &suite->runs[suite->run_count];
    double limit = suite->run_count == 0 ? suite->first_run_limit : 0;
    for (int i = 0; i < workload->count; i++) {
        char activity[80];
        snprintf(activity, sizeof activity, "run %d of %d, threads %d: position %d of %d",
                 suite->run_count + 1, suite->sweep.count * suite->repeats, turn->threads, i + 1,
                 workload->count);
        if (!attempt(turn->solver, &workload->problems[i], activity, &run->samples[i]))
            return;
        check_against_first_run(&workload->problems[i], suite->runs[0].samples[i],
                                &run->samples[i]);
        add_sample(&run->total, run->samples[i]);
        if (limit > 0 && run->total.seconds > limit)
            workload->count = i + 1;
    }
    turn->finished = true;
}

static bool add_run(SuiteRuns *suite, outflank_config config) {
    config.threads = suite->sweep.threads[suite->run_count % suite->sweep.count];
    Turn turn = {.suite = suite, .solver = open_solver(&config), .threads = config.threads};
    if (!turn.solver)
        return false;
    Run *run = &suite->runs[suite->run_count];
    run->samples = must_have(calloc(suite->workload.count, sizeof(Sample)));
    Load start = load_now();
    if (config.threads == 1)
        succeeded(outflank_run_on_fast_cores(take_turn, &turn, NULL), "start a thread");
    else
        take_turn(&turn);
    run->load = load_since(start);
    close_solver(turn.solver);
    if (turn.finished)
        suite->run_count++;
    else
        free(run->samples);
    return turn.finished;
}

void run_suite(SuiteRuns *suite, outflank_config config) {
    suite->runs = must_have(calloc(suite->sweep.count * suite->repeats, sizeof(Run)));
    double start = wall_seconds();
    while (!runs_complete(suite) && add_run(suite, config))
        if (suite->total_limit > 0 && suite->run_count == suite->sweep.count)
            suite->repeats =
                (int)fmax(1, fmin(suite->repeats, suite->total_limit / (wall_seconds() - start)));
    progress_erase();
}

void free_runs(SuiteRuns *suite) {
    for (int i = 0; i < suite->run_count; i++)
        free(suite->runs[i].samples);
    free(suite->runs);
    free(suite->workload.problems);
}

bool runs_complete(const SuiteRuns *suite) {
    return suite->run_count == suite->sweep.count * suite->repeats;
}

bool runs_right(const SuiteRuns *suite) {
    for (int i = 0; i < suite->run_count; i++)
        if (suite->runs[i].total.wrong)
            return false;
    return true;
}

int steps_measured(const SuiteRuns *suite) {
    return suite->run_count < suite->sweep.count ? suite->run_count : suite->sweep.count;
}

static Repeats repeats_of(const SuiteRuns *suite, int step, int problem) {
    Repeats repeats = {.threads = suite->sweep.threads[step]};
    for (int i = step; i < suite->run_count; i += suite->sweep.count, repeats.count++) {
        const Run *run = &suite->runs[i];
        Sample sample = problem == WHOLE_SUITE ? run->total : run->samples[problem];
        repeats.nodes[repeats.count] = (double)sample.nodes;
        repeats.seconds[repeats.count] = sample.seconds;
        repeats.idle_seconds[repeats.count] = sample.idle_seconds;
    }
    return repeats;
}

Step suite_step(const SuiteRuns *suite, int step, int problem) {
    return step_of(repeats_of(suite, step, problem), repeats_of(suite, 0, problem));
}
