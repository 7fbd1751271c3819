#include "plain_loop.h"

#include "kernels/kernels.h"

ALWAYS_INLINE uint64_t last_ply(Discs own, Discs other) {
    return (uint64_t)max_int(count_bits(discs_moves(own, other)), 1);
}

static uint64_t walk(Discs own, Discs other, int depth) {
    Bits moves = discs_moves(own, other);
    if (UNLIKELY(!moves)) {
        if (!discs_moves(other, own))
            return 1;
        return depth == 2 ? last_ply(other, own) : walk(other, own, depth - 1);
    }
    uint64_t count = 0;
    while (moves) {
        const Square *square = &square_tables[take_bit(&moves)];
        Discs flips = discs_flips(own, other, square);
        Discs next_own = discs_xor(other, flips);
        Discs next_other = discs_played(own, square, flips);
        count +=
            depth == 2 ? last_ply(next_own, next_other) : walk(next_own, next_other, depth - 1);
    }
    return count;
}

uint64_t plain_perft(Board board, int depth) {
    return walk(discs_of(board.own), discs_of(board.other), depth);
}
