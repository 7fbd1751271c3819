/* What one compiled copy of the search offers to code that is compiled only once. */
#ifndef OUTFLANK_SEARCH_ROUTINES_H
#define OUTFLANK_SEARCH_ROUTINES_H

#include "order/evaluation.h"
#include "search/proof_estimate.h"
#include "search/worker.h"

typedef struct Routines {
    /* As in search.h and move_order.h. */
    ScoredMove (*prove_board)(Worker *worker, Board board, int alpha);
    Estimate (*selective_board)(Worker *worker, Board board, int alpha, int selectivity, int *move);
    ScoredMove (*look_ahead_board)(Worker *worker, Board board, int depth);
    Evaluation (*evaluate_board)(Worker *worker, Board board);
    Evaluation (*evaluate_proofs)(const Weights *weights, Size size, Board board, Bits moves,
                                  Bits other_moves, int alpha);
    Bits (*moves)(Board board);
    Bits (*flips)(Board board, int square);

    /* For the trainer and the tests. */
    int (*prove_score)(Worker *worker, Board board, int alpha);
    void (*inputs)(Board board, int alpha, Inputs *inputs);
    unsigned (*last_flip_count)(Bits own, int square);
    Bits (*stable)(Board board);
} Routines;

#endif
