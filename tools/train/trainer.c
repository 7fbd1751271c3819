#include "train/trainer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "driver/mtdf.h"
#include "frame/frame.h"
#include "solver/solver.h"

enum { THREAD_HASH_BYTES = 1 << 22 };

bool trainer_open(Trainer *trainer) {
    outflank_solver *solver = open_solver(&shared.config);
    if (!solver)
        return false;
    /* Opening the team shows that the system allows this many threads. */
    Team *team = NULL;
    bool allowed = succeeded(solver_team(solver, &team), "start the threads");
    const Routines *routines = solver->entry_points->search;
    trainer->thread_count = solver->config.threads;
    if (allowed)
        trainer->weights = memcpy(must_have(pages_allocate(sizeof(Weights))),
                                  solver_weights(solver, 0), sizeof(Weights));
    close_solver(solver);
    if (!allowed)
        return false;
    trainer->threads = must_have(calloc(trainer->thread_count, sizeof(TrainerThread)));
    for (int i = 0; i < trainer->thread_count; i++)
        trainer->threads[i] = (TrainerThread){
            routines, must_have(searcher_create(routines, 1, 1, THREAD_HASH_BYTES)), NULL};
    return true;
}

void trainer_close(Trainer *trainer) {
    for (int i = 0; i < trainer->thread_count; i++)
        searcher_destroy(trainer->threads[i].searcher);
    free(trainer->threads);
    pages_free(trainer->weights, sizeof(Weights));
}

static void clear_tables(Searcher *searcher) {
    must_have(searcher_begin(searcher, 1, false, (Watch){0}) ? searcher : NULL);
}

bool trainer_run(const Trainer *trainer, const Weights *weights, uint64_t seed, size_t count,
                 TrainerJob job, void *context) {
    for (TrainerThread *thread = trainer->threads;
         thread < trainer->threads + trainer->thread_count; thread++) {
        thread->searcher->weights = weights;
        thread->searcher->tuning = default_tuning();
        /* Never, or the order of moves would depend on what earlier jobs left in the table. */
        thread->searcher->tuning.recall_from = 65;
        clear_tables(thread->searcher);
        thread->worker = thread->searcher->workers[0];
    }
    atomic_int threads_taken = 0;
#pragma omp parallel num_threads(trainer->thread_count)
    {
        TrainerThread *thread = &trainer->threads[threads_taken++];
#pragma omp for schedule(dynamic)
        for (size_t index = 0; index < count; index++) {
            Random random = random_stream(seed, index);
            if (!interrupted())
                job(thread, &random, index, context);
        }
    }
    return !interrupted();
}

int thread_prove(const TrainerThread *thread, Board board, int alpha, uint64_t *nodes) {
    clear_tables(thread->searcher);
    int score = thread->routines->prove_score(thread->worker, board, alpha);
    *nodes = thread->worker->nodes + 1;
    return score;
}

int thread_exact_score(const TrainerThread *thread, Board board, int guess) {
    clear_tables(thread->searcher);
    Mtdf mtdf = mtdf_begin(-MAX_SCORE, MAX_SCORE, guess & ~1);
    while (mtdf.lower < mtdf.upper) {
        int alpha = mtdf_next_alpha(&mtdf, full_window());
        mtdf_step(&mtdf, thread->routines->prove_score(thread->worker, board, alpha));
    }
    return mtdf.lower;
}
