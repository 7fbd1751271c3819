/* Running one job on a solver. */
#include "base/sized.h"
#include "solver/solver.h"
#include "tasks/jobs/plan.h"

/* A level is worth running before a higher one from this many empties, and two more a level. */
enum { LOWER_LEVEL_PAYS_FROM = 16 };

typedef struct JobRun {
    const outflank_job *job;
    ScoredMove best;
    bool stopped;
} JobRun;

static ScoredMove search_level(Searcher *searcher, Board board, int alpha, int level) {
    Worker *worker = searcher->workers[0];
    if (level == PROOF_LEVEL)
        return searcher->routines->prove_board(worker, board, alpha);
    int selectivity = pass_selectivity(&worker->tuning, level, board_empties(board));
    ScoredMove best;
    best.score =
        searcher->routines->selective_board(worker, board, alpha, selectivity, &best.move).discs;
    return best;
}

static void lead(Searcher *searcher, void *context) {
    JobRun *run = context;
    const outflank_job *job = run->job;
    Worker *worker = searcher->workers[0];
    Board board = board_of(&job->position);
    worker->nodes++;
    if (job->depth > 0) {
        run->best = searcher->routines->look_ahead_board(worker, board, job->depth);
        run->best.score = clamp_int(nearest_score(run->best.score), -MAX_SCORE, MAX_SCORE);
    } else {
        for (int level = 0; level < job->level; level++)
            if (board_empties(board) >= LOWER_LEVEL_PAYS_FROM + 2 * level)
                search_level(searcher, board, job->alpha, level);
        run->best = search_level(searcher, board, job->alpha, job->level);
    }
    run->stopped = worker_aborted(worker);
}

outflank_status run_job_with_ticks(outflank_solver *solver, const outflank_job *job,
                                   outflank_progress_callback tick, void *user,
                                   outflank_job_result *result) {
    *result = (outflank_job_result){.size = sizeof *result, .move = NO_MOVE};
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    outflank_request limits = {.size = sizeof limits,
                               .flags = job->keep_table ? OUTFLANK_KEEP_TABLE : 0,
                               .time_limit = job->time_limit,
                               .progress = tick,
                               .user = user};
    JobRun run = {.job = job};
    Errand errand = {.lead = lead, .context = &run};
    outflank_result cost = {0};
    outflank_status status =
        solver_search(solver, board_of(&job->position), &limits, &errand, &cost);
    solver_release(solver);
    result->nodes = cost.nodes;
    result->seconds = cost.seconds;
    if (status == OUTFLANK_OK && !run.stopped) {
        result->outcome = OUTFLANK_JOB_DONE;
        result->score = run.best.score;
        result->move = run.best.score > job->alpha ? run.best.move : NO_MOVE;
    } else if (status == OUTFLANK_OK && !solver_cancelled(solver)) {
        result->outcome = OUTFLANK_JOB_OVERRAN;
    }
    return status;
}

static bool is_valid(const outflank_job *job) {
    return job->alpha > -MAX_SCORE && job->alpha < MAX_SCORE && job->alpha % 2 != 0 &&
           job->level >= 0 && job->level <= PROOF_LEVEL && job->depth >= 0 &&
           job->depth <= (job->level == PROOF_LEVEL ? 0 : 64) && job->time_limit >= 0;
}

outflank_status outflank_run_job(outflank_solver *solver, const outflank_job *wanted,
                                 outflank_job_result *answer) {
    outflank_job job;
    if (!solver || !sized_valid(answer) || !sized_read(&job, sizeof job, wanted) || !is_valid(&job))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(&job.position);
    if (status != OUTFLANK_OK)
        return status;
    outflank_job_result result;
    status = run_job_with_ticks(solver, &job, NULL, NULL, &result);
    sized_write(answer, &result, sizeof result);
    return status;
}
