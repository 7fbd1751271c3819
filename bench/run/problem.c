#include "run/problem.h"

#include <inttypes.h>
#include <math.h>

typedef struct Attempt {
    outflank_solver *solver;
    const Problem *problem;
    const char *activity;
} Attempt;

static void tick(const Attempt *self, double seconds) {
    if (interrupted())
        outflank_cancel(self->solver);
    else if (self->activity)
        progress_show("%s, %.1f s", self->activity, seconds);
}

static void tick_solve(const outflank_progress *progress, void *self) {
    tick(self, progress->seconds);
}

static void tick_count(const outflank_perft_progress *progress, void *self) {
    tick(self, progress->seconds);
}

static bool line_reaches_score(outflank_position position, const outflank_result *result) {
    for (int i = 0; i < result->pv_length; i++)
        if (outflank_play(&position, result->pv[i]) != OUTFLANK_OK)
            return false;
    return outflank_game_over(&position) &&
           outflank_final_score(&position) * (result->pv_length % 2 ? -1 : 1) == result->lower;
}

static bool solve(Attempt *self, Sample *sample) {
    const Problem *problem = self->problem;
    outflank_request request = {.size = sizeof request, .progress = tick_solve, .user = self};
    outflank_result result = {.size = sizeof result};
    if (!succeeded(outflank_solve(self->solver, &problem->position, &request, &result), "solve") ||
        result.outcome != OUTFLANK_OUTCOME_EXACT)
        return false;
    *sample = (Sample){result.nodes, result.seconds, result.idle_seconds, result.lower, false};
    if (!line_reaches_score(problem->position, &result))
        sample->wrong =
            !fail(EXIT_DISAGREED, "position %s: the line does not end on the score", problem->name);
    if (result.move < OUTFLANK_PASS && problem->worse_moves >> result.move & 1)
        sample->wrong = !fail(EXIT_DISAGREED, "position %s: %s is best, but the suite says not",
                              problem->name, outflank_move_name(result.move));
    return true;
}

static bool count_leaves(Attempt *self, Sample *sample) {
    const Problem *problem = self->problem;
    outflank_perft_request request = {.size = sizeof request,
                                      .depth = problem->depth,
                                      .method = OUTFLANK_PERFT_BULK,
                                      .progress = tick_count,
                                      .user = self};
    outflank_perft_result result = {.size = sizeof result};
    outflank_status status = outflank_perft(self->solver, &problem->position, &request, &result);
    *sample = (Sample){result.count.low, result.seconds, NAN, (int64_t)result.count.low, false};
    return status != OUTFLANK_STOPPED && succeeded(status, "count");
}

bool attempt(outflank_solver *solver, const Problem *problem, const char *activity,
             Sample *sample) {
    Attempt self = {solver, problem, activity};
    tick(&self, 0);
    if (interrupted() || !(problem->depth ? count_leaves : solve)(&self, sample))
        return false;
    if (problem->known && sample->answer != problem->answer)
        sample->wrong = !fail(EXIT_DISAGREED,
                              "position %s: the answer is %" PRId64 ", but the suite says %" PRId64,
                              problem->name, sample->answer, problem->answer);
    return true;
}

void add_sample(Sample *total, Sample sample) {
    total->nodes += sample.nodes;
    total->seconds += sample.seconds;
    total->idle_seconds += sample.idle_seconds;
    total->wrong |= sample.wrong;
}
