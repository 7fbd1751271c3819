/* Bare workers for the trainer: each thread searches on its own, with no root driver. */
#ifndef OUTFLANK_TRAIN_TRAINER_H
#define OUTFLANK_TRAIN_TRAINER_H

#include "base/random.h"
#include "search/evaluator.h"
#include "search/searcher.h"

/* What one thread works with. */
typedef struct TrainerThread {
    const Routines *routines;
    Searcher *searcher;
    Worker *worker;
} TrainerThread;

typedef struct Trainer {
    int thread_count;
    TrainerThread *threads;
    Weights *weights; /* a copy of those of --weights, or of the built-in ones */
} Trainer;

/* From the shared options. False after a failure, which is reported. */
bool trainer_open(Trainer *trainer);
void trainer_close(Trainer *trainer);

/* Calls `job` for each index below `count`, on all threads. Each call has its own random stream,
 * so the results do not depend on the number of threads. False if interrupted. */
typedef void (*TrainerJob)(const TrainerThread *thread, Random *random, size_t index,
                           void *context);
bool trainer_run(const Trainer *trainer, const Weights *weights, uint64_t seed, size_t count,
                 TrainerJob job, void *context);

/* With the run's weights. */
static inline Evaluator thread_evaluator(const TrainerThread *thread) {
    return (Evaluator){thread->routines, thread->worker->weights, &thread->worker->tuning};
}

static inline Evaluation thread_evaluate(const TrainerThread *thread, Board board, int alpha) {
    Evaluator evaluator = thread_evaluator(thread);
    return evaluator_run(&evaluator, board, alpha);
}

/* A null-window search from empty tables, by the run's weights. `nodes` gets what it took. */
int thread_prove(const TrainerThread *thread, Board board, int alpha, uint64_t *nodes);

int thread_exact_score(const TrainerThread *thread, Board board, int guess);

/* Plays a legal square. */
static inline Board thread_play(const TrainerThread *thread, Board board, int square) {
    return board_after_move(board, square, thread->routines->flips(board, square));
}

#endif
