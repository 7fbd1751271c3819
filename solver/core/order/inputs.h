/* Reading a position into the evaluator's inputs, which patterns.h and squares.h define. */
#ifndef OUTFLANK_ORDER_INPUTS_H
#define OUTFLANK_ORDER_INPUTS_H

#include "kernels/stability.h"
#include "order/evaluation.h"

#include ISA_WORDS

ALWAYS_INLINE Words words_zero(void) {
    static const int16_t zeros[16];
    return words_load(zeros);
}

ALWAYS_INLINE void add_disc_digits(Size size, Words numbers[3], const Digits *row, uint8_t byte) {
    numbers[0] = words_add(numbers[0], words_load(row->discs[byte]));
    numbers[1] = words_add(numbers[1], words_load(row->discs[byte] + 16));
    if (size == LARGE)
        numbers[2] = words_add(numbers[2], words_load(row->extra_lines[byte]));
}

ALWAYS_INLINE Words ternary(Words own, Words other) {
    return words_add(own, words_add(other, other));
}

/* The loop stays rolled to keep its inputs in memory, from where one instruction picks a byte.
 * Unrolled, compilers shift them out of registers instead. */
ALWAYS_INLINE void read_patterns(Size size, Board board, Bits moves, Bits other_moves,
                                 int16_t numbers[NUMBERS]) {
    enum { OWN = 0, OTHER = 8, EMPTY = 16, MOVES = 24, OTHER_MOVES = 32 };
    const Bits sets[] = {board.own, board.other, board_empty_squares(board), moves, other_moves};
    const uint8_t *bytes = (const uint8_t *)sets;
    Words own[3] = {words_zero(), words_zero(), words_zero()};
    Words other[3] = {words_zero(), words_zero(), words_zero()};
    Words access = words_zero();
    ROLLED
    for (const Digits *row = row_digits; row < row_digits + 8; row++, bytes++) {
        add_disc_digits(size, own, row, bytes[OWN]);
        add_disc_digits(size, other, row, bytes[OTHER]);
        const int16_t *empty = row->access[bytes[EMPTY]];
        access = words_add(access, words_load_halves(empty, empty));
        access = words_add(
            access, words_load_halves(row->access[bytes[MOVES]], row->access[bytes[OTHER_MOVES]]));
    }
    words_store(numbers, ternary(own[0], other[0]));
    words_store(numbers + 16, ternary(own[1], other[1]));
    words_store(numbers + 32, access);
    if (size == LARGE) {
        words_store(numbers + PATTERNS, ternary(own[2], other[2]));
        numbers[NO_LINE] = 0;
    }
}

/* Lists the playable squares with their lines; read_moves fills in the other rows. Returns how
 * many. */
ALWAYS_INLINE int read_lines(Bits playable, const int16_t *numbers, SquareInputs *squares) {
    int count = 0;
    do {
        const SquareFacts *facts = &square_facts[take_bit(&playable)];
        SquareInputs *square = &squares[count++];
        UNROLLED
        for (int i = 0; i < LINES_TO_A_SQUARE; i++) {
            square->rows[i] = facts->first_rows[i] + numbers[facts->numbers[i]];
            square->rows[LINES_TO_A_SQUARE + i] = BLANK_ROWS;
        }
        square->turn = facts->turn;
    } while (playable);
    return count;
}

/* Plays each move of `board`'s mover, and notes its effect on the replies. `side` is 0 if that
 * player is to move in the position being evaluated. */
ALWAYS_INLINE void read_moves(int side, Board board, Bits moves, Bits replies,
                              SquareInputs *squares) {
    Bits playable = moves | replies;
    Bits empty = board_empty_squares(board);
    while (moves) {
        int square = take_bit(&moves);
        Bits after = played_moves(play(board, square));
        int32_t *rows = squares[count_bits(playable & (bit(square) - 1))].rows;
        rows[LINES_TO_A_SQUARE + 2 * side] = change_row(side, square, replies, after);
        rows[LINES_TO_A_SQUARE + 2 * side + 1] = outlook_row(side, square, empty, after);
    }
}

/* How far the opponent's stable discs are from proving the score below alpha: ENOUGH_STABLE plus
 * the discs lacking. They are counted only where they may soon be enough. */
ALWAYS_INLINE int read_shortfall(Board board, int alpha) {
    enum { ALWAYS_IN_REACH = 20, SURPLUS = 7 };
    int needed = (MAX_SCORE + 1 - alpha) / 2;
    if (needed > max_int(ALWAYS_IN_REACH, count_bits(board.other) - SURPLUS))
        return NOT_COUNTED;
    int lacking = needed - count_bits(find_stable(board_after_pass(board)));
    return clamp_int(ENOUGH_STABLE + lacking, ENOUGH_STABLE, SHORTFALLS - 1);
}

#endif
