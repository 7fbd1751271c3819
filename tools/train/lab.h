/* Bare workers for the trainer: each thread searches on its own, with no root driver. */
#ifndef OUTFLANK_TRAIN_LAB_H
#define OUTFLANK_TRAIN_LAB_H

#include "search/searcher.h"
#include "tasks/generate/self_play.h"

/* What one thread works with. */
typedef struct Bench {
    const Routines *routines;
    Searcher *searcher;
    Worker *worker;
} Bench;

typedef struct Lab {
    int threads;
    Bench *benches;
    Weights *weights; /* a copy of those of --weights, or of the built-in ones */
} Lab;

/* From the shared options. False after a failure, which is reported. */
bool lab_open(Lab *lab);
void lab_close(Lab *lab);

/* Calls `job` for each index below `count`, on all threads. Each call has its own random stream,
 * so the results do not depend on the number of threads. False if interrupted. */
typedef void (*LabJob)(const Bench *bench, Random *random, size_t index, void *context);
bool lab_run(const Lab *lab, const Weights *weights, uint64_t seed, size_t count, LabJob job,
             void *context);

/* By the large evaluator of the run's weights. */
static inline Evaluation bench_evaluate(const Bench *bench, Board board, int alpha) {
    const Routines *routines = bench->routines;
    return routines->evaluate_proofs(bench->worker->weights, LARGE, board, routines->moves(board),
                                     routines->moves(board_after_pass(board)), alpha);
}

/* A null-window search from empty tables, by the run's weights. `nodes` gets what it took. */
int bench_prove(const Bench *bench, Board board, int alpha, uint64_t *nodes);

int bench_exact_score(const Bench *bench, Board board, int guess);

/* Plays a legal square. */
static inline Board bench_play(const Bench *bench, Board board, int square) {
    return board_after_move(board, square, bench->routines->flips(board, square));
}

#endif
