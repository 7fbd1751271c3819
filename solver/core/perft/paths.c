/* Perft proper: the threads take the frontier's tasks in turn and share one cache. */
#include <stdlib.h>

#include "base/memory.h"
#include "perft/frontier.h"
#include "perft/job.h"
#include "perft/step.h"

typedef struct PathCount {
    PerftJob *job;
    Frontier frontier;
    WalkSettings settings;
    atomic_size_t next_task;
    atomic_size_t tasks_done;
} PathCount;

/* Most transpositions are near each other, so a bucket for every 8 positions in the tree finds
 * nearly all of them. More would only cost page faults and misses in the CPU's caches. */
static uint32_t buckets_wanted(const PathCount *paths) {
    const Frontier *frontier = &paths->frontier;
    if (paths->job->request.method != OUTFLANK_PERFT_HASHED || frontier->length == 0 ||
        frontier->depth <= MIN_CACHED_DEPTH)
        return 0;
    double wanted = (double)frontier->unique;
    int empties = board_empties(frontier->tasks[0].board);
    for (int depth = frontier->depth; depth > MIN_CACHED_DEPTH; depth--)
        wanted *= clamp_int(empties-- / 3, 1, 7);
    wanted = wanted / 8 + 1024;
    uint64_t allowed = paths->job->table_bytes / sizeof(MemoBucket);
    if (allowed > UINT32_MAX)
        allowed = UINT32_MAX;
    return wanted < (double)allowed ? (uint32_t)wanted : (uint32_t)allowed;
}

/* The size is a ceiling, and any cache gives the same count: take what the system gives. */
static Memo allocate_cache(uint32_t buckets) {
    for (; buckets > 0; buckets /= 2) {
        MemoBucket *memory = pages_allocate(buckets * sizeof(MemoBucket));
        if (memory)
            return (Memo){memory, buckets};
    }
    return (Memo){0};
}

/* A member that gets no memory leaves the tasks to the others. */
static void walk_tasks(void *context, int member) {
    PathCount *paths = context;
    const PerftWalk *walk = paths->job->walk;
    const Frontier *frontier = &paths->frontier;
    size_t bytes = walk->memory_bytes(frontier->depth);
    void *memory = (size_t)member < frontier->unique ? pages_allocate(bytes) : NULL;
    while (memory) {
        size_t index = atomic_fetch_add(&paths->next_task, 1);
        if (index >= frontier->length)
            break;
        Task *task = &frontier->tasks[index];
        if (task->twin != index)
            continue;
        if (!walk->count(&paths->settings, memory, task->board, frontier->depth, &task->count))
            break;
        atomic_fetch_add(&paths->tasks_done, 1);
    }
    pages_free(memory, bytes);
}

static void report_tasks(void *context) {
    PathCount *paths = context;
    job_report(paths->job,
               (double)atomic_load(&paths->tasks_done) / (double)paths->frontier.unique);
}

static outflank_status walk_frontier(PathCount *paths) {
    if (paths->frontier.unique == 0)
        return OUTFLANK_OK;
    Memo cache = paths->settings.cache = allocate_cache(buckets_wanted(paths));
    job_run(paths->job, (TeamJob){walk_tasks, report_tasks, paths});
    pages_free(cache.buckets, cache.bucket_count * sizeof(MemoBucket));
    if (atomic_load(&paths->tasks_done) == paths->frontier.unique)
        return OUTFLANK_OK;
    return atomic_load(&paths->next_task) > 0 ? OUTFLANK_STOPPED : OUTFLANK_ERROR_MEMORY;
}

static void sum_tasks(const Frontier *frontier, outflank_perft_result *result) {
    for (size_t i = 0; i < frontier->length; i++) {
        const Task *task = &frontier->tasks[i];
        count_add(&result->moves[task->branch].count, frontier->tasks[task->twin].count);
    }
    for (int i = 0; i < result->move_count; i++)
        count_add(&result->count, result->moves[i].count);
}

outflank_status count_paths(PerftJob *job, outflank_perft_result *result) {
    const outflank_perft_request *request = &job->request;
    if (request->depth == 0 || board_game_over(job->root)) {
        result->count =
            count_of(request->depth == 0 ? 1 : finished_game_count(request->rule, request->depth));
        return OUTFLANK_OK;
    }
    PathCount paths = {.job = job,
                       .settings = {.rule = request->rule,
                                    .play_leaves = request->method == OUTFLANK_PERFT_PLAYED,
                                    .should_stop = job_should_stop,
                                    .context = job}};
    outflank_status status = OUTFLANK_ERROR_MEMORY;
    if (frontier_build(&paths.frontier, job->root, request, job_threads(job), result))
        status = walk_frontier(&paths);
    if (status == OUTFLANK_OK)
        sum_tasks(&paths.frontier, result);
    free(paths.frontier.tasks);
    return status;
}
