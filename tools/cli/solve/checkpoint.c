#include "solve/checkpoint.h"

#include "frame/open_store.h"
#include "solve/certify.h"
#include "solve/held_output.h"

#define USUAL_INTERVAL 60.0 /* seconds between checkpoints, and between lines of progress */

static struct {
    const char *path;
    double job_seconds;
    double log_seconds;
} settings = {.job_seconds = USUAL_INTERVAL};

const Option checkpoint_options[] = {
    OPTION_HEADING("Long solves"),
    TEXT_OPTION("checkpoint", "FILE", &settings.path,
                "Keep what is proven in this file; the same command resumes"),
    SECONDS_OPTION("checkpoint-every", &settings.job_seconds,
                   "Cut the work into jobs of at most this long, and save each (default: 60)"),
    SECONDS_OPTION(
        "progress-every", &settings.log_seconds,
        "Log the progress this often (default: 60 with --checkpoint or MPI, else never)"),
    END_OF_OPTIONS};

static void run_job(SolveJob job, const LongSolves *long_solves, outflank_solver *solver,
                    Input *input) {
    if (!long_solves->store) {
        job(long_solves, solver, input);
    } else if (hold_output(long_solves->store)) {
        job(long_solves, solver, input);
        release_output();
    }
}

static void run_with_store(SolveJob job, Input *input, bool repeatable) {
    LongSolves long_solves = {.job_seconds = settings.job_seconds,
                              .log_seconds = settings.log_seconds,
                              .repeatable = repeatable};
    if (settings.log_seconds == 0 && (settings.path || back_end->unattended))
        long_solves.log_seconds = USUAL_INTERVAL;
    uint32_t flags = repeatable ? OUTFLANK_STORE_REPEATABLE : 0;
    if (settings.path &&
        !(long_solves.store = open_store(settings.path, flags, settings.job_seconds)))
        return;
    bool apart = certificate_use_checkpoint(settings.path, long_solves.store);
    outflank_solver *solver = apart ? back_end_open(&long_solves) : NULL;
    if (solver) {
        run_job(job, &long_solves, solver, input);
        back_end->close(solver);
    }
    close_store(settings.path, long_solves.store);
}

void run_on_back_end(SolveJob job, Arguments operands, bool repeatable) {
    /* Ranks are given jobs of that length even if nothing is kept. */
    if (!back_end->remote && !option_needs("checkpoint-every", "checkpoint"))
        return;
    Input *input = input_open(operands, INPUT_POSITIONS);
    if (input)
        run_with_store(job, input, repeatable);
    input_close(input);
}
