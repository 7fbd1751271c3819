/* The evaluator: what a position is worth, and what it would cost to prove. See weights.h. */
#ifndef OUTFLANK_ORDER_EVALUATE_H
#define OUTFLANK_ORDER_EVALUATE_H

#include "kernels/kernels.h"
#include "order/evaluation.h"

#define evaluate ISA_NAME(evaluate)
#define read_inputs ISA_NAME(read_inputs)

/* `moves` are the mover's legal moves, and `other_moves` those the opponent would have. With
 * NO_ALPHA, the costs are left out. */
Evaluation evaluate(const Weights *weights, Size size, Board board, Bits moves, Bits other_moves,
                    int alpha);

/* The mover has a move. */
void read_inputs(Board board, int alpha, Inputs *inputs);

#endif
