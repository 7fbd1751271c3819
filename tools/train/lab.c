#include "train/lab.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "frame/frame.h"
#include "solver/solver.h"

enum { BENCH_HASH_BYTES = 1 << 22 };

bool lab_open(Lab *lab) {
    outflank_solver *solver = open_solver(&shared.config);
    if (!solver)
        return false;
    /* Opening the team shows that the system allows this many threads. */
    Team *team = NULL;
    bool allowed = succeeded(solver_team(solver, &team), "start the threads");
    const Routines *routines = solver->entry_points->search;
    lab->threads = solver->config.threads;
    if (allowed)
        lab->weights = memcpy(must_have(pages_allocate(sizeof(Weights))), solver_weights(solver, 0),
                              sizeof(Weights));
    close_solver(solver);
    if (!allowed)
        return false;
    lab->benches = must_have(calloc(lab->threads, sizeof(Bench)));
    for (int i = 0; i < lab->threads; i++)
        lab->benches[i] =
            (Bench){routines, must_have(searcher_create(routines, 1, 1, BENCH_HASH_BYTES)), NULL};
    return true;
}

void lab_close(Lab *lab) {
    for (int i = 0; i < lab->threads; i++)
        searcher_destroy(lab->benches[i].searcher);
    free(lab->benches);
    pages_free(lab->weights, sizeof(Weights));
}

static void clear_tables(Searcher *searcher) {
    must_have(searcher_begin(searcher, 1, false, (Watch){0}) ? searcher : NULL);
}

bool lab_run(const Lab *lab, const Weights *weights, uint64_t seed, size_t count, LabJob job,
             void *context) {
    for (Bench *bench = lab->benches; bench < lab->benches + lab->threads; bench++) {
        bench->searcher->weights = weights;
        bench->searcher->tuning = default_tuning();
        bench->searcher->tuning.recall_from =
            65; /* or a ranking would depend on the jobs before it */
        clear_tables(bench->searcher);
        bench->worker = bench->searcher->workers[0];
    }
    atomic_int benches_taken = 0;
#pragma omp parallel num_threads(lab->threads)
    {
        Bench *bench = &lab->benches[benches_taken++];
#pragma omp for schedule(dynamic)
        for (size_t index = 0; index < count; index++) {
            Random random = random_stream(seed, index);
            if (!interrupted())
                job(bench, &random, index, context);
        }
    }
    return !interrupted();
}

int bench_prove(const Bench *bench, Board board, int alpha, uint64_t *nodes) {
    clear_tables(bench->searcher);
    int score = bench->routines->prove_score(bench->worker, board, alpha);
    *nodes = bench->worker->nodes + 1;
    return score;
}

int bench_exact_score(const Bench *bench, Board board, int guess) {
    clear_tables(bench->searcher);
    int lower = -MAX_SCORE;
    int upper = MAX_SCORE;
    int alpha = guess;
    for (int stride = 1; lower < upper; stride += 2) {
        alpha = clamp_int(alpha | 1, lower + 1, upper - 1);
        int score = bench->routines->prove_score(bench->worker, board, alpha);
        if (score > alpha)
            lower = score;
        else
            upper = score;
        if (lower > -MAX_SCORE && upper < MAX_SCORE)
            alpha = (lower + upper) / 2;
        else
            alpha = score > alpha ? score + stride : score - stride;
    }
    return lower;
}
