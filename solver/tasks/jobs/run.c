#include "tasks/jobs/run.h"

#include "base/sized.h"
#include "solver/answer.h"
#include "solver/task.h"

/* A level is worth running before a higher one from this many empties, and two more a level. */
enum { LOWER_LEVEL_PAYS_FROM = 16 };

typedef struct JobRun {
    const outflank_job *job;
    JobTick *tick;
    void *user;
    Answer answer;
} JobRun;

static void lead(Searcher *searcher, void *context) {
    JobRun *run = context;
    const outflank_job *job = run->job;
    Board board = board_of(&job->position);
    int empties = board_empties(board);
    Question question = proof_question(board, NO_MOVE, job->alpha, OUTFLANK_PASS_EXACT);
    searcher->workers[0]->nodes++;
    if (job->depth > 0) {
        question.kind = ASK_LOOK_AHEAD;
        question.depth = job->depth;
        run->answer = search_answer(searcher, &question);
        run->answer.score = clamp_int(nearest_score(run->answer.score), -MAX_SCORE, MAX_SCORE);
        return;
    }
    for (int level = 0; level <= job->level; level++) {
        question.selectivity =
            level < PROOF_LEVEL ? level_selectivity(&searcher->tuning, level, empties) : 0;
        if (level == job->level || empties >= LOWER_LEVEL_PAYS_FROM + 2 * level)
            run->answer = search_answer(searcher, &question);
    }
}

static void pass_on_tick(const Searcher *searcher, void *context) {
    const JobRun *run = context;
    run->tick(searcher_nodes(searcher), run->user);
}

outflank_status run_job(outflank_solver *solver, const outflank_job *job, JobTick *tick, void *user,
                        outflank_job_result *result) {
    *result = (outflank_job_result){.size = sizeof *result, .move = NO_MOVE};
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    JobRun run = {.job = job, .tick = tick, .user = user};
    double now = clock_seconds();
    SearchTask task = {.lead = lead,
                       .tick = tick ? pass_on_tick : NULL,
                       .context = &run,
                       .empties = outflank_empties(&job->position),
                       .is_brief = job->time_limit > 0 && job->time_limit <= 1,
                       .keep_table = job->keep_table,
                       .start = now,
                       .deadline = job->time_limit > 0 ? now + job->time_limit : 0};
    SearchCost cost = {0};
    outflank_status status = solver_run(solver, &task, &cost);
    solver_release(solver);
    result->nodes = cost.nodes;
    result->seconds = cost.seconds;
    if (status == OUTFLANK_OK && run.answer.outcome == ANSWERED) {
        result->outcome = OUTFLANK_JOB_DONE;
        result->score = run.answer.score;
        result->move = run.answer.score > job->alpha ? run.answer.move : NO_MOVE;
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
    status = run_job(solver, &job, NULL, NULL, &result);
    sized_write(answer, &result, sizeof result);
    return status;
}
