/* The search's inline code, compiled once for each instruction set. No iteration waits for the one
 * before, so these are throughputs. */
#include <string.h>

#include "base/memory.h"
#include "inputs.h"
#include "kernels/stability.h"
#include "order/evaluate.h"
#include "search/last_empties.h"
#include "shim.h"

/* Defines a benchmark that works out `expression` for one `input` an iteration. */
#define FOR_EACH_INPUT(name, expression)                             \
    static uint64_t name(void *inputs, uint64_t iterations) {        \
        uint64_t nodes = 0;                                          \
        for (uint64_t i = 0; i < iterations; i++) {                  \
            const Input *input = (const Input *)inputs + i % INPUTS; \
            KEEP(expression);                                        \
        }                                                            \
        return nodes;                                                \
    }

static Weights *weights;

/* A long solve moves its weights to huge pages too. */
static void *copy_weights(int isa, int pool) {
    if (!weights)
        weights = pages_allocate(sizeof *weights);
    require(weights, "memory for the weights");
    memcpy(weights, &builtin_weights, sizeof *weights);
    return inputs_from(isa, pool);
}

ALWAYS_INLINE int evaluate_input(Size size, const Input *input) {
    Evaluation evaluation =
        evaluate(weights, size, input->board, input->moves, input->other_moves, input->alpha);
    return evaluation.value + evaluation.spread + evaluation.costs[COST_BELOW];
}

FOR_EACH_INPUT(time_loop, input->board.own)
FOR_EACH_INPUT(time_moves, find_moves(input->board))
FOR_EACH_INPUT(time_flips, find_flips(input->board, input->square))
FOR_EACH_INPUT(time_last_flip,
               last_flips(discs_of(input->board.own), &square_tables[input->square]))
FOR_EACH_INPUT(time_stability, find_stable(board_after_pass(input->board)))
FOR_EACH_INPUT(time_last_empties, solve_last_empties(&nodes, input->board, input->alpha))
FOR_EACH_INPUT(time_evaluate, evaluate_input(SMALL, input))
FOR_EACH_INPUT(time_evaluate_large, evaluate_input(LARGE, input))

const Benchmark ISA_NAME(kernel_benchmarks)[] = {
    {"empty_loop", time_loop, inputs_from, NULL, SHALLOW},
    {"moves", time_moves, inputs_from, NULL, SHALLOW},
    {"flips", time_flips, inputs_from, NULL, SHALLOW},
    {"last_flip", time_last_flip, inputs_from, NULL, 1},
    {"stability", time_stability, inputs_from, NULL, SHALLOW},
    {"last_empties/1", time_last_empties, inputs_from, NULL, 1},
    {"last_empties/2", time_last_empties, inputs_from, NULL, 2},
    {"last_empties/3", time_last_empties, inputs_from, NULL, 3},
    {"last_empties/4", time_last_empties, inputs_from, NULL, 4},
    {"evaluate", time_evaluate, copy_weights, NULL, DEEP},
    {"evaluate/large", time_evaluate_large, copy_weights, NULL, DEEP},
    {0}};
