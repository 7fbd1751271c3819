#include "archive.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "frame/frame.h"
#include "plan/pace.h"

typedef struct Filed {
    Question question;
    Outcome outcome;
} Filed;

static int compare_questions(const void *a, const void *b) {
    _Static_assert(sizeof(Question) == sizeof(Board) + 2 * sizeof(int), "it has no padding");
    return memcmp(a, b, sizeof(Question));
}

static void file_outcome(Archive *archive, Question question, Outcome outcome) {
    Filed *filed = must_have(malloc(sizeof *filed));
    *filed = (Filed){question, outcome};
    if (*(Filed **)must_have(tsearch(filed, &archive->jobs, compare_questions)) != filed)
        free(filed);
}

static void file_recorded(Question question, Finding finding, void *user) {
    Archive *archive = user;
    file_outcome(archive, question, (Outcome){finding, true});
    archive->job_count++;
    archive->nodes += finding.nodes;
    if (archive->largest_job < finding.nodes)
        archive->largest_job = finding.nodes;
}

bool archive_open(Archive *archive, const char *path, Board root, outflank_solver *solver) {
    *archive = (Archive){.solver = solver};
    Account account = {.database = database_open(path, 0), .board = root};
    if (!account.database)
        return false;
    archive->recorded = account_resume(&account, solver);
    bool read = checkpoint_read_jobs(account.database, root, file_recorded, archive);
    database_close(account.database);
    Bounds proven = vertex_proven(archive->recorded->root);
    return read && ((archive->job_count > 0 && proven.lower == proven.upper) ||
                    fail(EXIT_BAD_INPUT, "%s holds no jobs that solve this position", path));
}

void archive_close(Archive *archive) {
    while (archive->jobs) {
        Filed *filed = *(Filed **)archive->jobs;
        tdelete(filed, &archive->jobs, compare_questions);
        free(filed);
    }
    plan_destroy(archive->recorded);
}

Plan *archive_plan(const Archive *archive) {
    const Graph *old = &archive->recorded->graph;
    Plan *plan = plan_create(archive->solver, archive->recorded->root->board,
                             &(outflank_request){.flags = OUTFLANK_NO_PV});
    for (size_t i = 0; i < old->bucket_count; i++)
        for (const Vertex *vertex = old->buckets[i]; vertex; vertex = vertex->next_in_bucket)
            if (vertex->split_from < SURVEY_LEVELS)
                graph_split(&plan->graph, graph_vertex(&plan->graph, vertex->board),
                            vertex->split_from);
    return plan;
}

Outcome archive_answer(Archive *archive, Question question) {
    Filed **filed = tfind(&question, &archive->jobs, compare_questions);
    if (filed)
        return (*filed)->outcome;
    double longest = (double)archive->largest_job / pace_nodes(pace_assumed(1), 1);
    outflank_request limits = {.size = sizeof limits,
                               .flags = OUTFLANK_KEEP_TABLE,
                               .time_limit = job_limit(question.board, longest)};
    Outcome outcome = {.finding.stopped = true};
    int empties = board_empties(archive->recorded->root->board);
    if (!succeeded(survey_ask(archive->solver, question, empties, &limits, &outcome.finding),
                   "search"))
        interrupt_now();
    if (!outcome.finding.stopped || outcome.finding.nodes >= SMALLEST_JOB_NODES)
        file_outcome(archive, question, outcome);
    return outcome;
}
