/* What one compiled copy of the search offers to code that is compiled only once. */
#ifndef OUTFLANK_SEARCH_ROUTINES_H
#define OUTFLANK_SEARCH_ROUTINES_H

#include "order/outlook.h"
#include "search/prospect.h"
#include "search/worker.h"

typedef struct Routines {
    /* As in prove.h, select.h and rank.h. */
    Choice (*prove_board)(Worker *worker, Board board, int alpha);
    Estimate (*select_board)(Worker *worker, Board board, int alpha, int level, int *move);
    Choice (*look_ahead_board)(Worker *worker, Board board, int depth);
    Outlook (*assess_board)(Worker *worker, Board board);

    /* For the trainer and the tests. */
    int (*prove_score)(Worker *worker, Board board, int alpha);
    Answer (*answer_board)(Worker *worker, Board board, int alpha);
    int (*planned_cost)(Worker *worker, Board board, int alpha);
    void (*patterns)(Board board, Bits moves, Bits other_moves, int16_t numbers[PATTERNS]);
    Outlook (*evaluate)(const Weights *weights, Board board, Bits moves, Bits other_moves);
    Bits (*moves)(Board board);
    Bits (*flips)(Board board, int square);
    unsigned (*last_flip_count)(Bits own, int square);
    Bits (*stable)(Board board);
} Routines;

#endif
