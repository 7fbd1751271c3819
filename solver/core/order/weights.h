/* Everything that is learned. A weights file is this struct, little-endian, and is used in place.
 * No value in it can change a score, or make the search read out of bounds. */
#ifndef OUTFLANK_ORDER_WEIGHTS_H
#define OUTFLANK_ORDER_WEIGHTS_H

#include "order/squares.h"

/* Raise it whenever a shape, a feature or the layout below changes. */
enum { MODEL_VERSION = 4 };

/* The evaluator comes in two sizes. The large one costs three times as much, so the search uses it
 * only where a subtree is big enough to repay that. */
typedef enum Size { SMALL, LARGE } Size;

/* Each pattern picks a row of a trunk: one slice wide if small, two if large. The first half of a
 * slice is summed with the others of its corner, the second half over the whole board. The large
 * evaluator adds a slice for each playable square (squares.h). The rectified sums feed a head, a
 * small network for one number of empties. */
enum {
    HALF_SLICE = 16,
    SLICE = 2 * HALF_SLICE,
    POOLED = 3 * SLICE, /* the small evaluator has a third of these */
    HIDDEN = 32,
    OUTPUTS = 16,
    COSTS = 8,
    SHORTFALLS = 24,
    ROWS_TO_A_BYTE = 4,
    TRUNK_ONE = 128 / ROWS_TO_A_BYTE, /* a trunk's weights are smaller, so their sums fit */
    ACTIVATION_ONE = 128,
    WEIGHT_SHIFT = 9, /* of each layer's sums */
    LARGE_TRUNKS = 3,
    FIRST_HEAD = 7,
    LAST_SMALL_HEAD = 16,
    LAST_HEAD = 60
};

/* The other outputs are the units of the bound layer, which gives the costs. */
enum { OUTPUT_VALUE, OUTPUT_SPREAD };
enum { COST_BELOW, COST_ABOVE };

/* Values are in 1/DISC of a disc, and costs in 1/NAT of a natural logarithm. */
enum { DISC = 16, NAT = 128 };

typedef int8_t Slice[SLICE];

/* A large trunk holds the patterns' pairs of slices, then the squares' rows. */
enum { FIRST_SQUARE_SLICE = 2 * TRUNK_ROWS, LARGE_SLICES = FIRST_SQUARE_SLICE + SQUARE_ROWS };

/* Weights are indexed by pair of inputs, then output, then input within the pair. */
typedef struct Head {
    _Alignas(CACHE_LINE) int32_t hidden_bias[HIDDEN];
    int32_t output_bias[OUTPUTS];
    int16_t output[HIDDEN / 2][OUTPUTS][2];
    int16_t trunk_bias[POOLED];
    int16_t hidden[POOLED / 2][HIDDEN][2];

    /* The bound layer adds alpha, the margin, and the stable discs that each side lacks. */
    int16_t bound[OUTPUTS][2];
    int16_t cost[OUTPUTS / 2][COSTS][2];
    int32_t cost_bias[COSTS];
    int16_t shortfall[2][SHORTFALLS][OUTPUTS];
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
    Head small_heads[LAST_SMALL_HEAD - FIRST_HEAD + 1];
    Head large_heads[LAST_HEAD - FIRST_HEAD + 1];
    _Alignas(CACHE_LINE) Slice small_trunk[TRUNK_ROWS];
    struct {
        _Alignas(CACHE_LINE) Slice slices[LARGE_SLICES];
    } large_trunks[LARGE_TRUNKS];
} Weights;

/* Outside the trained range, the nearest head of the same parity stands in. */
ALWAYS_INLINE int head_index(Size size, int empties) {
    int last = size == LARGE ? LAST_HEAD : LAST_SMALL_HEAD;
    if (empties < FIRST_HEAD)
        return (empties - FIRST_HEAD) & 1;
    return (empties > last ? last - ((empties - last) & 1) : empties) - FIRST_HEAD;
}

ALWAYS_INLINE int trunk_index(int empties) {
    return (empties > 16) + (empties > 27);
}

extern const Weights builtin_weights;

/* Writes the header, once the rest is final. */
void weights_seal(Weights *weights);

/* Whether these bytes start as the file of an earlier model does. */
bool weights_outdated(const void *bytes, size_t size);

/* Whether the header is ours and the checksum holds. */
bool weights_intact(const Weights *weights);

#endif
