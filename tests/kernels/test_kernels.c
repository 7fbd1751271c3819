#include "support/testing.h"

#include "board/reference.h"
#include "solver/entry_points.h"
#include "support/boards.h"
#include "support/solvers.h"

TEST(moves_and_flips_equal_the_reference) {
    FOR_EACH_ISA (isa) {
        const Routines *kernels = entry_points_for(isa)->search;
        Random random = {3};
        for (int i = 0; i < 20000; i++) {
            Board board = i % 16 ? scattered_board(&random, i % 65) : played_board(&random, i % 61);
            assert_int_equal(kernels->moves(board), reference_moves(board));
            for (Bits empty = board_empty_squares(board); empty;) {
                int square = take_bit(&empty);
                assert_int_equal(kernels->flips(board, square), reference_flips(board, square));
            }
        }
    }
}

TEST(last_flip_counts_equal_the_reference) {
    FOR_EACH_ISA (isa) {
        Random random = {4};
        for (int i = 0; i < 100000; i++) {
            Board board = scattered_board(&random, 1);
            int square = first_bit(board_empty_squares(board));
            assert_int_equal(entry_points_for(isa)->search->last_flip_count(board.own, square),
                             count_bits(reference_flips(board, square)) +
                                 256 *
                                     count_bits(reference_flips(board_after_pass(board), square)));
        }
    }
}

/* The discs that change colour in some sequence of placements by either side, legal or not. */
static Bits ever_flipped(Board board) {
    Bits flipped = 0;
    for (Bits empty = board_empty_squares(board); empty;) {
        int square = take_bit(&empty);
        for (int side = 0; side < 2; side++, board = board_after_pass(board)) {
            Bits flips = reference_flips(board, square);
            flipped |= flips | ever_flipped(board_after_move(board, square, flips));
        }
    }
    return flipped;
}

static bool on_board(int row, int column) {
    return row >= 0 && row < 8 && column >= 0 && column < 8;
}

static bool safe_along(Board board, Bits stable, int square, int row_step, int column_step) {
    bool full = true;
    for (int distance = -7; distance <= 7; distance++) {
        int row = square / 8 + distance * row_step;
        int column = square % 8 + distance * column_step;
        if (!on_board(row, column))
            continue;
        if (distance * distance == 1 && (stable & bit(8 * row + column)))
            return true;
        full &= !(board_empty_squares(board) & bit(8 * row + column));
    }
    return full;
}

/* Grows the stable edge discs inwards, square by square. */
static Bits grown_from_edges(Board board, Bits stable) {
    const Bits inner = 0x007e7e7e7e7e7e00;
    stable &= ~inner;
    for (Bits before = ~stable; before != stable;) {
        before = stable;
        for (Bits discs = board.own & inner; discs;) {
            int square = take_bit(&discs);
            if (safe_along(board, stable, square, 0, 1) &&
                safe_along(board, stable, square, 1, 0) &&
                safe_along(board, stable, square, 1, 1) && safe_along(board, stable, square, 1, -1))
                stable |= bit(square);
        }
    }
    return stable;
}

TEST(stable_discs_never_flip) {
    Random random = {5};
    for (int i = 0; i < 3000; i++) {
        Board board = scattered_board(&random, i % 5);
        Bits unstable = ~board.own | ever_flipped(board);
        FOR_EACH_ISA (isa) {
            assert_int_equal(entry_points_for(isa)->search->stable(board) & unstable, 0);
        }
    }
}

TEST(stable_discs_are_all_that_the_rule_gives) {
    FOR_EACH_ISA (isa) {
        Random random = {6};
        for (int i = 0; i < 5000; i++) {
            Board board = scattered_board(&random, i % 30);
            Bits stable = entry_points_for(isa)->search->stable(board);
            assert_int_equal(stable, grown_from_edges(board, stable));
            assert_int_equal(stable & CORNERS, board.own & CORNERS);
            if (!board_empty_squares(board))
                assert_int_equal(stable, board.own);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_flips_equal_the_reference),
        cmocka_unit_test(last_flip_counts_equal_the_reference),
        cmocka_unit_test(stable_discs_never_flip),
        cmocka_unit_test(stable_discs_are_all_that_the_rule_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
