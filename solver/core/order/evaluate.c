#include "order/evaluate.h"

#include "order/inputs.h"

/* A few rows are summed as bytes before they are widened. Trained weights never wrap. */
typedef uint8_t Bytes __attribute__((vector_size(SLICE), may_alias));

#define BYTES(slice) (*(const Bytes *)(slice))

/* A slice's worth of sums. */
typedef struct Halves {
    Words corner, whole;
} Halves;

ALWAYS_INLINE Halves halves_load(const int16_t *from) {
    return (Halves){words_load(from), words_load(from + HALF_SLICE)};
}

ALWAYS_INLINE void halves_add(Halves *sums, const Bytes *bytes) {
    sums->corner = words_add(sums->corner, words_widen((const int8_t *)bytes));
    sums->whole = words_add(sums->whole, words_widen((const int8_t *)bytes + HALF_SLICE));
}

ALWAYS_INLINE size_t slices_in_a_row(Size size) {
    return size == LARGE ? 2 : 1;
}

_Static_assert(SLICE == 1 << 5, "pattern_row shifts, since GCC would factor out a product");

ALWAYS_INLINE const Slice *pattern_row(Size size, const Slice *trunk, const int16_t *turn,
                                       size_t shape) {
    size_t offset = (size_t)(uint16_t)turn[TURNS * shape] << (size == LARGE ? 6 : 5);
    return (const Slice *)((const char *)trunk + offset) +
           slices_in_a_row(size) * first_row((int)shape);
}

/* Each square's rows are summed and rectified. One half then joins the sums of its corner. The
 * other is pooled both by sum and by maximum, since a proof pays for every move, but the score is
 * that of the best. */
ALWAYS_INLINE void pool_squares(const Slice *rows, const int16_t *bias, const SquareInputs *squares,
                                int count, Words corners[TURNS], int16_t pooled[SLICE]) {
    Words sum = words_zero();
    Words most = words_zero();
    for (const SquareInputs *square = squares; square < squares + count; square++) {
        Halves sums = halves_load(bias);
        UNROLLED
        for (size_t first = 0; first < ROWS_TO_A_SQUARE; first += ROWS_TO_A_BYTE) {
            Bytes bytes = BYTES(rows[square->rows[first]]);
            UNROLLED
            for (size_t next = 1; next < ROWS_TO_A_BYTE; next++)
                bytes += BYTES(rows[square->rows[first + next]]);
            halves_add(&sums, &bytes);
        }
        corners[square->turn] = words_add(corners[square->turn], words_rectify(sums.corner));
        sum = words_add(sum, words_rectify(sums.whole));
        most = words_max(most, sums.whole);
    }
    words_store(pooled, sum);
    words_store(pooled + HALF_SLICE, most);
}

/* One slice of every pattern's row. `extras`, unless null, has more for each corner. */
ALWAYS_INLINE void pool_patterns(Size size, const Slice *trunk, const int16_t *bias,
                                 const int16_t *numbers, Bits moves, Bits other_moves,
                                 const Words *extras, int16_t pooled[SLICE]) {
    Halves sums = halves_load(bias);
    Bytes bytes = BYTES(trunk[slices_in_a_row(size) * mobility_row(0, moves)]) +
                  BYTES(trunk[slices_in_a_row(size) * mobility_row(1, other_moves)]);
    halves_add(&sums, &bytes);
    Words base = sums.corner;
    Words corners = words_zero();
    ROLLED
    for (size_t turn = 0; turn < TURNS; turn++) {
        sums.corner = extras ? words_add(base, extras[turn]) : base;
        UNROLLED
        for (size_t shape = 0; shape < SHAPES; shape += ROWS_TO_A_BYTE) {
            bytes = BYTES(pattern_row(size, trunk, numbers + turn, shape));
            UNROLLED
            for (size_t next = 1; next < ROWS_TO_A_BYTE; next++)
                bytes += BYTES(pattern_row(size, trunk, numbers + turn, shape + next));
            halves_add(&sums, &bytes);
        }
        corners = words_add(corners, words_rectify(sums.corner));
    }
    words_store(pooled, corners);
    words_store(pooled + HALF_SLICE, words_rectify(sums.whole));
}

/* The rows are prefetched first, so that they arrive while the moves are played. */
ALWAYS_INLINE void run_large_trunk(const Slice *trunk, const Head *head, Board board, Bits moves,
                                   Bits other_moves, int16_t pooled[POOLED]) {
    int16_t numbers[NUMBERS];
    read_patterns(LARGE, board, moves, other_moves, numbers);
    ROLLED
    for (size_t turn = 0; turn < TURNS; turn++) {
        UNROLLED
        for (size_t shape = 0; shape < SHAPES; shape++)
            prefetch(pattern_row(LARGE, trunk, numbers + turn, shape));
    }
    SquareInputs squares[64];
    int count = read_lines(moves | other_moves, numbers, squares);
    for (int i = 0; i < count; i++) {
        UNROLLED
        for (size_t line = 0; line < LINES_TO_A_SQUARE; line++)
            prefetch(trunk + FIRST_SQUARE_SLICE + squares[i].rows[line]);
    }
    read_moves(0, board, moves, other_moves, squares);
    read_moves(1, board_after_pass(board), other_moves, moves, squares);

    Words corners[TURNS] = {words_zero(), words_zero(), words_zero(), words_zero()};
    enum { LAST = POOLED - SLICE };
    pool_squares(trunk + FIRST_SQUARE_SLICE, head->trunk_bias + LAST, squares, count, corners,
                 pooled + LAST);
    pool_patterns(LARGE, trunk, head->trunk_bias, numbers, moves, other_moves, corners, pooled);
    pool_patterns(LARGE, trunk + 1, head->trunk_bias + SLICE, numbers, moves, other_moves, NULL,
                  pooled + SLICE);
}

/* A dense layer, not yet rectified. The loop stays rolled so that one load repeats each pair. */
ALWAYS_INLINE void run_layer(const int16_t *inputs, size_t input_count, const int16_t *weights,
                             const int32_t *bias, size_t count, Words *units) {
    Sums sums[HIDDEN / 8];
    UNROLLED
    for (size_t i = 0; i < count / 8; i++)
        sums[i] = sums_load(bias + 8 * i);
    IN_FOURS
    for (size_t input = 0; input < input_count; input += 2) {
        UNROLLED
        for (size_t i = 0; i < count / 8; i++)
            sums[i] = sums_add_products(sums[i], weights + input * count + 16 * i, inputs + input);
    }
    UNROLLED
    for (size_t i = 0; i < count / 8; i += 2)
        units[i / 2] = sums_narrow(sums[i], sums[count > 8 ? i + 1 : i], WEIGHT_SHIFT);
}

ALWAYS_INLINE void run_head(const Head *head, const int16_t *pooled, size_t count,
                            int16_t outputs[OUTPUTS]) {
    Words units[HIDDEN / 16];
    int16_t hidden[HIDDEN];
    run_layer(pooled, count, (const int16_t *)head->hidden, head->hidden_bias, HIDDEN, units);
    UNROLLED
    for (size_t i = 0; i < HIDDEN / 16; i++)
        words_store(hidden + 16 * i, words_rectify(units[i]));
    run_layer(hidden, HIDDEN, (const int16_t *)head->output, head->output_bias, OUTPUTS, units);
    words_store(outputs, units[0]);
}

ALWAYS_INLINE void run_bound_layer(const Head *head, const int16_t outputs[OUTPUTS], int value,
                                   int alpha, const int shortfalls[2], int16_t costs[16]) {
    static const int32_t no_bias[OUTPUTS];
    const int16_t bound[] = {margin_input(alpha, value), alpha_input(alpha)};
    Words units;
    run_layer(bound, 2, (const int16_t *)head->bound, no_bias, OUTPUTS, &units);
    units = words_add(units, words_load(head->shortfall[COST_BELOW][shortfalls[COST_BELOW]]));
    units = words_add(units, words_load(head->shortfall[COST_ABOVE][shortfalls[COST_ABOVE]]));
    int16_t rectified[OUTPUTS];
    words_store(rectified, words_rectify(words_add(units, words_load(outputs))));
    run_layer(rectified, OUTPUTS, (const int16_t *)head->cost, head->cost_bias, COSTS, &units);
    words_store(costs, units);
}

ALWAYS_INLINE void read_shortfalls(Board board, int alpha, int shortfalls[2]) {
    shortfalls[COST_BELOW] = read_shortfall(board, alpha);
    shortfalls[COST_ABOVE] = read_shortfall(board_after_pass(board), -alpha);
}

NEVER_INLINE Evaluation evaluate_without_move(const Weights *weights, Size size, Board board,
                                              Bits other_moves, int alpha) {
    if (!other_moves) {
        int score = board_final_score(board);
        return (Evaluation){(int16_t)(score * DISC), 0, {(int16_t)(score > alpha), 1}};
    }
    Evaluation passed = evaluate(weights, size, board_after_pass(board), other_moves, 0, -alpha);
    return (Evaluation){(int16_t)-passed.value,
                        passed.spread,
                        {passed.costs[COST_ABOVE], passed.costs[COST_BELOW]}};
}

Evaluation evaluate(const Weights *weights, Size size, Board board, Bits moves, Bits other_moves,
                    int alpha) {
    if (UNLIKELY(!moves))
        return evaluate_without_move(weights, size, board, other_moves, alpha);
    int empties = board_empties(board);
    const Head *head;
    int16_t pooled[POOLED];
    int16_t outputs[OUTPUTS];
    if (size == LARGE) {
        head = &weights->large_heads[head_index(LARGE, empties)];
        run_large_trunk(weights->large_trunks[trunk_index(empties)].slices, head, board, moves,
                        other_moves, pooled);
        run_head(head, pooled, POOLED, outputs);
    } else {
        int16_t numbers[NUMBERS];
        head = &weights->small_heads[head_index(SMALL, empties)];
        read_patterns(SMALL, board, moves, other_moves, numbers);
        pool_patterns(SMALL, weights->small_trunk, head->trunk_bias, numbers, moves, other_moves,
                      NULL, pooled);
        run_head(head, pooled, SLICE, outputs);
    }
    Evaluation evaluation = {
        .value = (int16_t)clamp_int(outputs[OUTPUT_VALUE], -MAX_SCORE * DISC, MAX_SCORE * DISC),
        .spread = (int16_t)clamp_int(outputs[OUTPUT_SPREAD], 0, MAX_SCORE * DISC)};
    if (alpha == NO_ALPHA)
        return evaluation;
    int shortfalls[2];
    int16_t costs[16];
    read_shortfalls(board, alpha, shortfalls);
    run_bound_layer(head, outputs, evaluation.value, alpha, shortfalls, costs);
    for (int i = COST_BELOW; i <= COST_ABOVE; i++)
        evaluation.costs[i] = (int16_t)(shortfalls[i] == ENOUGH_STABLE ? 0 : max_int(costs[i], 1));
    return evaluation;
}

void read_inputs(Board board, int alpha, Inputs *inputs) {
    Bits moves = find_moves(board);
    Bits other_moves = find_moves(board_after_pass(board));
    read_patterns(LARGE, board, moves, other_moves, inputs->numbers);
    inputs->mobility_rows[0] = mobility_row(0, moves);
    inputs->mobility_rows[1] = mobility_row(1, other_moves);
    read_shortfalls(board, alpha, inputs->shortfalls);
    inputs->square_count = read_lines(moves | other_moves, inputs->numbers, inputs->squares);
    read_moves(0, board, moves, other_moves, inputs->squares);
    read_moves(1, board_after_pass(board), other_moves, moves, inputs->squares);
}
