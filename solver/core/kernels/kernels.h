/* The bit kernels of the instruction set that this file is being compiled for.
 *
 * The build names that set's header in ISA_KERNELS. Each header gives, all inline:
 *
 *   Discs                    a set of squares in the form that the kernels like best
 *   discs_of, discs_bits     conversion from and to Bits
 *   discs_xor, discs_none    what a move needs
 *   discs_moves(own, other)  the legal moves, as Bits
 *   discs_flips(own, other, square)  what a move to an empty square flips; none if illegal
 *   EAGER_FLIPS              whether flips are cheap enough to find before they are needed
 *   last_flips(own, square)  how many discs a move to the only empty square flips: the mover's
 *                            count, plus 256 times the opponent's
 *   full_lines(occupied, full)       for each of the four directions, the squares on a full line
 */
#ifndef OUTFLANK_KERNELS_KERNELS_H
#define OUTFLANK_KERNELS_KERNELS_H

#include ISA_KERNELS

/* Gives a function that is compiled once per instruction set its own name in each copy. */
#define ISA_JOIN(name, suffix) name##_##suffix
#define ISA_EXPAND(name, suffix) ISA_JOIN(name, suffix)
#define ISA_NAME(name) ISA_EXPAND(name, ISA_SUFFIX)

/* The mover's discs after a move. */
ALWAYS_INLINE Discs discs_played(Discs own, const Square *square, Discs flips) {
    return discs_xor(discs_xor(own, discs_of(square->alone)), flips);
}

ALWAYS_INLINE Bits find_moves(Board board) {
    return discs_moves(discs_of(board.own), discs_of(board.other));
}

ALWAYS_INLINE Bits find_flips(Board board, int square) {
    return discs_bits(
        discs_flips(discs_of(board.own), discs_of(board.other), &square_tables[square]));
}

/* A position just reached, still in the kernels' form. */
typedef struct Played {
    Discs own, other;
} Played;

ALWAYS_INLINE Played play(Board board, int square) {
    Discs own = discs_of(board.own);
    Discs other = discs_of(board.other);
    Discs flips = discs_flips(own, other, &square_tables[square]);
    return (Played){discs_xor(other, flips), discs_played(own, &square_tables[square], flips)};
}

ALWAYS_INLINE Board played_board(Played played) {
    return (Board){discs_bits(played.own), discs_bits(played.other)};
}

ALWAYS_INLINE Bits played_moves(Played played) {
    return discs_moves(played.own, played.other);
}

#endif
