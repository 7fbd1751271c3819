/* The evaluator: what a position is worth, and what it would cost to prove. See weights.h. */
#ifndef OUTFLANK_ORDER_EVALUATE_H
#define OUTFLANK_ORDER_EVALUATE_H

#include "order/evaluation.h"

#include ISA_WORDS

/* The rolled loops below keep their inputs in memory, from where one instruction picks a byte or
 * repeats a pair. Unrolled, compilers shift and shuffle them out of registers instead. */

ALWAYS_INLINE Words words_zero(void) {
    static const int16_t zeros[16];
    return words_load(zeros);
}

ALWAYS_INLINE void add_disc_digits(Words numbers[2], const int16_t *digits) {
    numbers[0] = words_add(numbers[0], words_load(digits));
    numbers[1] = words_add(numbers[1], words_load(digits + 16));
}

ALWAYS_INLINE void pattern_numbers(Board board, Bits moves, Bits other_moves,
                                   int16_t numbers[PATTERNS]) {
    enum { OWN = 0, OTHER = 8, EMPTY = 16, MOVES = 24, OTHER_MOVES = 32 };
    const Bits sets[] = {board.own, board.other, board_empty_squares(board), moves, other_moves};
    const uint8_t *bytes = (const uint8_t *)sets;
    Words own[2] = {words_zero(), words_zero()};
    Words other[2] = {words_zero(), words_zero()};
    Words access = words_zero();
    ROLLED
    for (const Digits *row = row_digits; row < row_digits + 8; row++, bytes++) {
        add_disc_digits(own, row->discs[bytes[OWN]]);
        add_disc_digits(other, row->discs[bytes[OTHER]]);
        const int16_t *empty = row->access[bytes[EMPTY]];
        access = words_add(access, words_load_halves(empty, empty));
        access = words_add(
            access, words_load_halves(row->access[bytes[MOVES]], row->access[bytes[OTHER_MOVES]]));
    }
    words_store(numbers, words_add(own[0], words_add(other[0], other[0])));
    words_store(numbers + 16, words_add(own[1], words_add(other[1], other[1])));
    words_store(numbers + 32, access);
}

/* A few rows are summed as bytes before they are widened. Trained weights never wrap. */
typedef uint8_t Row __attribute__((vector_size(ROW_WIDTH), may_alias));

ALWAYS_INLINE void add_row(Words *corner, Words *whole, const Row *row) {
    *corner = words_add(*corner, words_widen((const int8_t *)row));
    *whole = words_add(*whole, words_widen((const int8_t *)row + HALF_ROW));
}

_Static_assert(ROW_WIDTH == 1 << 5, "pattern_row shifts, since GCC would factor out a product");

ALWAYS_INLINE const Row *pattern_row(const Trunk *trunk, const int16_t *turn, size_t shape) {
    const char *in_first_table = (const char *)trunk + ((size_t)(uint16_t)turn[TURNS * shape] << 5);
    return (const Row *)in_first_table + first_row((int)shape);
}

ALWAYS_INLINE void run_trunk(const Trunk *trunk, const Head *head, const int16_t *numbers,
                             Bits moves, Bits other_moves, int16_t pooled[ROW_WIDTH]) {
    Words base = words_load(head->trunk_bias);
    Words whole = words_load(head->trunk_bias + HALF_ROW);
    Row sum = *(const Row *)trunk->rows[mobility_row(0, moves)] +
              *(const Row *)trunk->rows[mobility_row(1, other_moves)];
    add_row(&base, &whole, &sum);
    Words corners = words_zero();
    ROLLED
    for (const int16_t *turn = numbers; turn < numbers + TURNS; turn++) {
        Words corner = base;
        UNROLLED
        for (size_t shape = 0; shape < SHAPES; shape += ROWS_TO_A_BYTE) {
            sum = *pattern_row(trunk, turn, shape);
            UNROLLED
            for (size_t next = 1; next < ROWS_TO_A_BYTE; next++)
                sum += *pattern_row(trunk, turn, shape + next);
            add_row(&corner, &whole, &sum);
        }
        corners = words_add(corners, words_rectify(corner));
    }
    words_store(pooled, corners);
    words_store(pooled + HALF_ROW, words_rectify(whole));
}

ALWAYS_INLINE Evaluation run_head(const Head *head, const int16_t pooled[ROW_WIDTH]) {
    Sums units[HIDDEN / 8];
    UNROLLED
    for (size_t i = 0; i < HIDDEN / 8; i++)
        units[i] = sums_load(head->hidden_bias + 8 * i);
    IN_FOURS
    for (size_t pair = 0; pair < ROW_WIDTH / 2; pair++) {
        UNROLLED
        for (size_t i = 0; i < HIDDEN / 8; i++)
            units[i] = sums_add_products(units[i], (const int16_t *)head->hidden[pair] + 16 * i,
                                         pooled + 2 * pair);
    }
    int16_t hidden[HIDDEN];
    UNROLLED
    for (size_t i = 0; i < HIDDEN / 8; i += 2)
        words_store(hidden + 8 * i,
                    words_rectify(sums_narrow(units[i], units[i + 1], WEIGHT_SHIFT)));
    Sums sums = sums_load(head->output_bias);
    IN_FOURS
    for (size_t pair = 0; pair < HIDDEN / 2; pair++)
        sums = sums_add_products(sums, (const int16_t *)head->output[pair], hidden + 2 * pair);
    int16_t outputs[16];
    words_store(outputs, sums_narrow(sums, sums, WEIGHT_SHIFT));
    return (Evaluation){
        (int16_t)clamp_int(outputs[OUTPUT_VALUE], -MAX_SCORE * DISC, MAX_SCORE * DISC),
        (int16_t)clamp_int(outputs[OUTPUT_SPREAD], 0, MAX_SCORE * DISC), outputs[OUTPUT_COST],
        outputs[OUTPUT_RELIEF]};
}

/* `moves` are the mover's legal moves, and `other_moves` those the opponent would have. */
NEVER_INLINE Evaluation evaluate(const Weights *weights, Board board, Bits moves,
                                 Bits other_moves) {
    if (UNLIKELY(!(moves | other_moves)))
        return (Evaluation){.value = (int16_t)(board_final_score(board) * DISC)};
    int empties = board_empties(board);
    const Head *head = &weights->heads[head_index(empties)];
    int16_t numbers[PATTERNS];
    int16_t pooled[ROW_WIDTH];
    pattern_numbers(board, moves, other_moves, numbers);
    run_trunk(&weights->trunks[trunk_index(empties)], head, numbers, moves, other_moves, pooled);
    return run_head(head, pooled);
}

#endif
