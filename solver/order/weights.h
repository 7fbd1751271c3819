/* Everything that is learned. A weights file is this struct, little-endian, and is used in place.
 * No value in it can change a score, or make the search read out of bounds. */
#ifndef OUTFLANK_ORDER_WEIGHTS_H
#define OUTFLANK_ORDER_WEIGHTS_H

#include "order/patterns.h"

/* Raise it whenever a shape, a feature or the layout below changes. */
enum { MODEL_VERSION = 3 };

/* The evaluator. Each pattern picks a row of the trunk. The first half of a row is summed with
 * the others of its corner, the second half over the whole board. The rectified sums feed a
 * small network, one for each number of empties. */
enum {
    HALF_ROW = 16,
    ROW_WIDTH = 2 * HALF_ROW,
    HIDDEN = 32,
    OUTPUTS = 8,
    ROWS_TO_A_BYTE = 4,
    TRUNK_ONE = 128 / ROWS_TO_A_BYTE, /* a trunk's weights are smaller, so their sums fit */
    ACTIVATION_ONE = 128,
    WEIGHT_SHIFT = 9, /* of each layer's sums */
    TRUNKS = 4,
    FIRST_HEAD = 7,
    LAST_HEAD = 34
};

/* Outputs are in 1/DISC of a disc, or in 1/NAT of a natural logarithm. */
enum { OUTPUT_VALUE, OUTPUT_SPREAD, OUTPUT_COST, OUTPUT_RELIEF };
enum { DISC = 16, NAT = 128 };

typedef struct Trunk {
    _Alignas(CACHE_LINE) int8_t rows[TRUNK_ROWS][ROW_WIDTH];
} Trunk;

/* Weights are indexed by pair of inputs, then output, then input within the pair. */
typedef struct Head {
    _Alignas(CACHE_LINE) int16_t trunk_bias[ROW_WIDTH];
    int32_t hidden_bias[HIDDEN];
    int16_t hidden[ROW_WIDTH / 2][HIDDEN][2];
    int16_t output[HIDDEN / 2][OUTPUTS][2];
    int32_t output_bias[OUTPUTS];
} Head;

/* The scorer, for nodes too small to pay for the evaluator: a sum of the entries that scorer.h
 * picks. The replies have a table for each number of empties. */
enum {
    SCORER_UNIT = 4, /* in 1/NAT */
    VIEWS = 3,
    VIEW_BITS = 11,
    FIRST_REPLY_TABLE = 8,
    LAST_REPLY_TABLE = 12,
    REPLY_ENTRIES = 8 * MAX_MOVES
};

typedef struct Scorer {
    /* By square, so that the few empty squares of a subtree keep to a few kilobytes. */
    int8_t views[64][VIEWS][1 << VIEW_BITS];
    int16_t replies[LAST_REPLY_TABLE - FIRST_REPLY_TABLE + 1][REPLY_ENTRIES];
} Scorer;

typedef struct WeightsHeader {
    _Alignas(CACHE_LINE) char magic[16];
    uint64_t model_version;
    uint64_t checksum; /* of all that follows the header */
} WeightsHeader;

typedef struct Weights {
    WeightsHeader header;
    Scorer scorer;
    Head heads[LAST_HEAD - FIRST_HEAD + 1];
    Trunk trunks[TRUNKS];
} Weights;

/* Outside the trained range, the nearest head of the same parity stands in. */
ALWAYS_INLINE int head_index(int empties) {
    int index = empties - FIRST_HEAD;
    if (index < 0)
        return index & 1;
    return empties > LAST_HEAD ? LAST_HEAD - FIRST_HEAD - ((empties - LAST_HEAD) & 1) : index;
}

ALWAYS_INLINE int trunk_index(int empties) {
    return (empties > 10) + (empties > 14) + (empties > 22);
}

extern const Weights builtin_weights;

/* Writes the header, once the rest is final. */
void weights_seal(Weights *weights);

/* Whether the header is ours and the checksum holds. */
bool weights_intact(const Weights *weights);

#endif
