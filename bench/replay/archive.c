#include "archive.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "board/moves.h"
#include "frame/frame.h"
#include "frame/open_store.h"
#include "tasks/store/job_log.h"
#include "tasks/store/store.h"

#define USUAL_NODES_A_SECOND 2e7

typedef struct JobKey {
    Board board;
    int alpha, level;
} JobKey;

typedef struct Filed {
    JobKey key;
    Outcome outcome;
} Filed;

static JobKey key_of(const outflank_job *job) {
    return (JobKey){board_of(&job->position), job->alpha, job->level};
}

static int compare_keys(const void *a, const void *b) {
    _Static_assert(sizeof(JobKey) == sizeof(Board) + 2 * sizeof(int), "it has no padding");
    return memcmp(a, b, sizeof(JobKey));
}

static void file_outcome(Archive *archive, const outflank_job *job, Outcome outcome) {
    Filed *filed = must_have(malloc(sizeof *filed));
    *filed = (Filed){key_of(job), outcome};
    if (*(Filed **)must_have(tsearch(filed, &archive->jobs, compare_keys)) != filed)
        free(filed);
}

static void file_recorded(const outflank_job *job, const outflank_job_result *result, void *user) {
    Archive *archive = user;
    file_outcome(archive, job, (Outcome){*result, true});
    archive->job_count++;
    archive->nodes += result->nodes;
    if (archive->largest_job < result->nodes)
        archive->largest_job = result->nodes;
}

static void copy_divisions(const Archive *archive, Graph *graph, Vertex *vertex) {
    outflank_position position = vertex_position(vertex);
    Knowledge stored = knowledge_of(no_bounds());
    archive->recorded->calls->read_position(archive->recorded, &position, &stored);
    if (stored.divided_from >= vertex->known.divided_from)
        return;
    graph_divide(graph, vertex, stored.divided_from);
    Bits moves = board_moves(vertex->board);
    do {
        Board child = board_play(vertex->board, moves ? take_bit(&moves) : PASS);
        copy_divisions(archive, graph, must_have(graph_vertex(graph, child, !vertex->side)));
    } while (moves);
}

Plan *archive_plan(const Archive *archive, int workers) {
    Plan *plan = NULL;
    outflank_plan_create(
        archive->solver, &archive->root,
        &(outflank_request){.size = sizeof(outflank_request), .flags = OUTFLANK_NO_PV},
        &(outflank_plan_options){.size = sizeof(outflank_plan_options), .workers = workers}, &plan);
    plan = must_have(plan);
    if (archive->recorded)
        copy_divisions(archive, &plan->graph, plan->root.vertex);
    return plan;
}

static bool solve_plainly(Archive *archive) {
    outflank_request request = {.size = sizeof request, .flags = OUTFLANK_NO_PV};
    outflank_result result = {.size = sizeof result};
    if (!succeeded(outflank_solve(archive->solver, &archive->root, &request, &result), "solve"))
        return false;
    archive->score = result.lower;
    archive->nodes = result.nodes;
    return result.outcome == OUTFLANK_OUTCOME_EXACT;
}

bool archive_open(Archive *archive, const char *path, const outflank_position *root,
                  outflank_solver *solver) {
    *archive = (Archive){.solver = solver, .root = *root};
    if (!path)
        return solve_plainly(archive);
    archive->recorded = open_store(path, OUTFLANK_STORE_READ_ONLY, 0);
    outflank_bounds proven = {.size = sizeof proven};
    if (!archive->recorded)
        return false;
    Store *store = store_enter(archive->recorded);
    jobs_read(&store->database, root, file_recorded, archive);
    store_leave(store);
    if (outflank_store_lookup(archive->recorded, root, &proven) != OUTFLANK_OK)
        return false;
    archive->score = proven.lower;
    return (archive->job_count > 0 && proven.lower == proven.upper) ||
           fail(EXIT_BAD_INPUT, "%s holds no jobs that solve this position", path);
}

void archive_close(Archive *archive, const char *path) {
    while (archive->jobs) {
        Filed *filed = *(Filed **)archive->jobs;
        tdelete(filed, &archive->jobs, compare_keys);
        free(filed);
    }
    close_store(path, archive->recorded);
}

Outcome archive_answer(Archive *archive, outflank_job job, double most_nodes) {
    JobKey key = key_of(&job);
    Filed **filed = tfind(&key, &archive->jobs, compare_keys);
    if (filed)
        return (*filed)->outcome;
    job.keep_table |= archive->recorded != NULL;
    if (job.time_limit > 0)
        job.time_limit = most_nodes / USUAL_NODES_A_SECOND;
    Outcome outcome = {.result.size = sizeof outcome.result};
    if (!succeeded(outflank_run_job(archive->solver, &job, &outcome.result), "search"))
        interrupt_now();
    if (archive->recorded &&
        (outcome.result.outcome == OUTFLANK_JOB_DONE || outcome.result.nodes >= SMALLEST_JOB_NODES))
        file_outcome(archive, &job, outcome);
    return outcome;
}
