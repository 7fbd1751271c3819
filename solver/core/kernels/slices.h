/* The rules on hundreds of boards at once, bit-sliced.
 *
 * A slice is a vector that holds one square of many boards, one bit (a lane) for each. Walking
 * along a line is then two logical operations a square for all the boards together, with no shifts
 * and no edges to mask.
 *
 * The build names one slices_*.h in ISA_SLICES. Each gives, all inline:
 *
 *   Slice, slice_of(word)                 the vector, and one that repeats a word
 *   slice_and, _or, _xor, _without, _or3  a & b, a | b, a ^ b, a & ~b, a | b | c
 *   slice_and_either, slice_and_neither   a & (b | c), a & ~(b | c)
 *   slice_or_both                         a | (b & c)
 *   slice_add(&sum, a, b)                 a full adder, which returns the carry
 *   slice_up, slice_down                  shifts of each 64-bit word
 */
#ifndef OUTFLANK_KERNELS_SLICES_H
#define OUTFLANK_KERNELS_SLICES_H

#include ISA_SLICES

#include <stdatomic.h>

enum { LANES = 8 * sizeof(Slice), TALLY_DIGITS = 6 /* a board has fewer than 64 moves */ };

/* A matrix of bits, held as a word for each lane or, once transposed, as 64 slices. */
typedef union Planes {
    Bits word[LANES];
    Slice slice[64];
} Planes;

typedef struct SlicedBoards {
    Planes own;
    Planes other;
} SlicedBoards;

ALWAYS_INLINE bool slice_any(Slice slice) {
    union {
        Slice slice;
        Bits word[LANES / 64];
    } held = {slice};
    Bits any = 0;
    for (int i = 0; i < LANES / 64; i++)
        any |= held.word[i];
    return any != 0;
}

/* Three of the six rounds of a transposition, on eight slices that stay in registers. */
ALWAYS_INLINE void transpose_eight(Slice *slices, int stride) {
    Slice held[8];
    UNROLLED
    for (int i = 0; i < 8; i++)
        held[i] = slices[i * stride];
    UNROLLED
    for (int round = 0; round < 3; round++) {
        int distance = stride << round;
        Slice lower_halves = slice_of(~(Bits)0 / (bit(distance) + 1));
        UNROLLED
        for (int i = 0; i < 8; i++) {
            if (i >> round & 1)
                continue;
            Slice *partner = &held[i + (1 << round)];
            Slice differing =
                slice_and(slice_xor(slice_down(held[i], distance), *partner), lower_halves);
            *partner = slice_xor(*partner, differing);
            held[i] = slice_xor(held[i], slice_up(differing, distance));
        }
    }
    UNROLLED
    for (int i = 0; i < 8; i++)
        slices[i * stride] = held[i];
}

/* Turns words into slices, and back. */
NEVER_INLINE void planes_transpose(Planes *planes) {
    for (int i = 0; i < 8; i++)
        transpose_eight(&planes->slice[i], 8);
    for (int i = 0; i < 64; i += 8)
        transpose_eight(&planes->slice[i], 1);
}

/* Gives each lane's word the number whose binary digits are eight slices: far less work than a
 * whole transposition. With `shift` 0 it starts the words, and otherwise adds to them. */
ALWAYS_INLINE void planes_from_digits(Planes *restrict planes, Slice *restrict digits, int shift) {
    transpose_eight(digits, 1);
    for (int i = 0; i < 8; i++)
        UNROLLED
    for (int byte = 0; byte < 8; byte++) {
        Slice *words = &planes->slice[8 * byte + i];
        Slice number = slice_and(slice_down(digits[i], 8 * byte), slice_of(0xff));
        *words = shift ? slice_or(*words, slice_up(number, shift)) : number;
    }
}

typedef enum Axis { ROWS, COLUMNS, DIAGONALS, ANTIDIAGONALS, AXES } Axis;

/* The most lines on one axis that are long enough to hold a move, a disc and a disc. */
enum { MAX_LINES = 11 };

typedef struct Line {
    int first, step, length;
} Line;

/* Every loop over lines or their squares has fixed bounds, so that compilers unroll it and
 * this arithmetic vanishes. */
ALWAYS_INLINE Line line_at(Axis axis, int index) {
    int offset = index - MAX_LINES / 2;
    int length = 8 - max_int(offset, -offset);
    if (axis == DIAGONALS)
        return (Line){offset < 0 ? -8 * offset : offset, 9, length};
    if (axis == ANTIDIAGONALS)
        return (Line){offset < 0 ? 7 - 8 * offset : 7 - offset, 7, length};
    return axis == ROWS ? (Line){8 * index, 1, 8} : (Line){index, 8, 8};
}

/* Keeps the compiler from holding one line's slices for the next, which only spills them. */
ALWAYS_INLINE void end_line(void) {
    atomic_signal_fence(memory_order_seq_cst);
}

/* The unbroken runs of opposing discs that start beside an own disc, by place on the line plus
 * one. The two ends of the line, and the places beyond them, are in none. */
typedef struct Runs {
    Slice rising[10], falling[10];
} Runs;

ALWAYS_INLINE void find_runs(Line line, const SlicedBoards *boards, Runs *runs) {
    const Slice *own = boards->own.slice;
    const Slice *other = boards->other.slice;
    UNROLLED
    for (int i = 0; i < 10; i++)
        runs->rising[i] = runs->falling[i] = slice_of(0);
    UNROLLED
    for (int i = 1; i < 7; i++) {
        if (i >= line.length - 1)
            continue;
        int low = line.first + i * line.step;
        int high = line.first + (line.length - 1 - i) * line.step;
        runs->rising[i + 1] = slice_and_either(other[low], own[low - line.step], runs->rising[i]);
        runs->falling[line.length - i] = slice_and_either(other[high], own[high + line.step],
                                                          runs->falling[line.length - i + 1]);
    }
}

/* The squares where a run comes out. Columns come first and write all of `ends`; the other axes
 * add to it. */
ALWAYS_INLINE void add_line_ends(Axis axis, Line line, const Runs *runs, Slice ends[64]) {
    UNROLLED
    for (int i = 0; i < 8; i++) {
        int square = line.first + i * line.step;
        if (axis == COLUMNS)
            ends[square] = slice_or(runs->rising[i], runs->falling[i + 2]);
        else if (i < line.length)
            ends[square] = slice_or3(ends[square], runs->rising[i], runs->falling[i + 2]);
    }
}

/* What playing the moves of some boards, one after another, needs to know of them. */
typedef struct SlicedMoves {
    Slice unplayed[64];
    Slice anchored[AXES][64]; /* the discs in a run: a move that touches one flips it all */
} SlicedMoves;

ALWAYS_INLINE void find_line_moves(Axis axis, int index, const SlicedBoards *boards,
                                   SlicedMoves *moves) {
    Line line = line_at(axis, index);
    Runs runs;
    find_runs(line, boards, &runs);
    add_line_ends(axis, line, &runs, moves->unplayed);
    UNROLLED
    for (int i = 1; i < 7; i++)
        if (i < line.length - 1)
            moves->anchored[axis][line.first + i * line.step] =
                slice_or(runs.rising[i + 1], runs.falling[i + 1]);
    end_line();
}

NEVER_INLINE void sliced_find_moves(const SlicedBoards *restrict boards,
                                    SlicedMoves *restrict moves) {
    for (int column = 0; column < 8; column++)
        find_line_moves(COLUMNS, column, boards, moves);
    for (int row = 0; row < 8; row++)
        find_line_moves(ROWS, row, boards, moves);
    UNROLLED
    for (int index = 0; index < MAX_LINES; index++) {
        find_line_moves(DIAGONALS, index, boards, moves);
        find_line_moves(ANTIDIAGONALS, index, boards, moves);
    }
    for (int square = 0; square < 64; square++)
        moves->unplayed[square] = slice_and_neither(
            moves->unplayed[square], boards->own.slice[square], boards->other.slice[square]);
}

/* Spreads the chosen square, if it is on this line, to the discs that it flips there. */
ALWAYS_INLINE void spread_move(Line line, const Slice anchored[64], Slice places[8]) {
    UNROLLED
    for (int i = 1; i < 7; i++)
        if (i < line.length - 1)
            places[i] =
                slice_or_both(places[i], anchored[line.first + i * line.step], places[i - 1]);
    UNROLLED
    for (int i = 6; i > 0; i--)
        if (i < line.length - 1)
            places[i] =
                slice_or_both(places[i], anchored[line.first + i * line.step], places[i + 1]);
}

/* The move that each lane is playing, and the squares that it has won so far. */
typedef struct SlicedTurn {
    Slice chosen[64];
    Slice won[64];
} SlicedTurn;

/* Takes the lowest move of each lane, and plays it along its row. Returns the lanes that had one.
 */
ALWAYS_INLINE Slice take_moves(SlicedMoves *moves, SlicedTurn *turn) {
    Slice taken = slice_of(0);
    for (int first = 0; first < 64; first += 8) {
        Slice places[8];
        UNROLLED
        for (int i = 0; i < 8; i++) {
            Slice legal = moves->unplayed[first + i];
            turn->chosen[first + i] = places[i] = slice_without(legal, taken);
            moves->unplayed[first + i] = slice_and(legal, taken);
            taken = slice_or(taken, legal);
        }
        spread_move((Line){first, 1, 8}, moves->anchored[ROWS], places);
        UNROLLED
        for (int i = 0; i < 8; i++)
            turn->won[first + i] = places[i];
    }
    return taken;
}

ALWAYS_INLINE void play_line(Axis axis, Line line, const SlicedMoves *moves, const SlicedTurn *turn,
                             Slice places[8]) {
    UNROLLED
    for (int i = 0; i < 8; i++)
        places[i] = i < line.length ? turn->chosen[line.first + i * line.step] : slice_of(0);
    spread_move(line, moves->anchored[axis], places);
    UNROLLED
    for (int i = 1; i < 7; i++)
        if (i < line.length - 1)
            places[i] = slice_or(places[i], turn->won[line.first + i * line.step]);
}

ALWAYS_INLINE void play_diagonal(Axis axis, int index, const SlicedMoves *moves, SlicedTurn *turn) {
    Line line = line_at(axis, index);
    Slice places[8];
    play_line(axis, line, moves, turn, places);
    UNROLLED
    for (int i = 1; i < 7; i++)
        if (i < line.length - 1)
            turn->won[line.first + i * line.step] = places[i];
    end_line();
}

/* Plays the next move of each lane. `movers` gets the lanes that had one. */
NEVER_INLINE void sliced_play(const SlicedBoards *restrict parents, SlicedMoves *restrict moves,
                              SlicedTurn *restrict turn, SlicedBoards *restrict children,
                              Slice *restrict movers) {
    *movers = take_moves(moves, turn);
    UNROLLED
    for (int axis = DIAGONALS; axis < AXES; axis++)
        UNROLLED
    for (int index = 0; index < MAX_LINES; index++)
        play_diagonal((Axis)axis, index, moves, turn);
    for (int column = 0; column < 8; column++) {
        Slice places[8];
        play_line(COLUMNS, line_at(COLUMNS, column), moves, turn, places);
        UNROLLED
        for (int i = 0; i < 8; i++) {
            int square = column + 8 * i;
            Slice won = i == 0 || i == 7 ? turn->won[square] : places[i];
            children->own.slice[square] = slice_without(parents->other.slice[square], won);
            children->other.slice[square] = slice_or(parents->own.slice[square], won);
        }
    }
}

ALWAYS_INLINE void find_line_ends(Axis axis, int index, const SlicedBoards *boards,
                                  Slice ends[64]) {
    Line line = line_at(axis, index);
    Runs runs;
    find_runs(line, boards, &runs);
    add_line_ends(axis, line, &runs, ends);
}

/* Adds `carry` to a binary number that has a slice for each digit. */
ALWAYS_INLINE void digits_increment(Slice *digits, int count, Slice carry) {
    UNROLLED
    for (int i = 0; i < TALLY_DIGITS; i++)
        if (i < count) {
            Slice before = digits[i];
            digits[i] = slice_xor(before, carry);
            carry = slice_and(before, carry);
        }
}

/* The number of legal moves in each lane, in binary, by a tree of full adders. */
NEVER_INLINE void sliced_tally_moves(const SlicedBoards *restrict boards, Slice *restrict ends,
                                     Slice *restrict tally) {
    for (int column = 0; column < 8; column++)
        find_line_ends(COLUMNS, column, boards, ends);
    UNROLLED
    for (int axis = DIAGONALS; axis < AXES; axis++)
        UNROLLED
    for (int index = 0; index < MAX_LINES; index++) {
        find_line_ends((Axis)axis, index, boards, ends);
        end_line();
    }
    UNROLLED
    for (int i = 0; i < TALLY_DIGITS; i++)
        tally[i] = slice_of(0);
    for (int first = 0; first < 64; first += 8) {
        Runs runs;
        Slice moves[8];
        Slice twos[4];
        find_runs((Line){first, 1, 8}, boards, &runs);
        UNROLLED
        for (int i = 0; i < 8; i++)
            moves[i] =
                slice_and_neither(slice_or3(ends[first + i], runs.rising[i], runs.falling[i + 2]),
                                  boards->own.slice[first + i], boards->other.slice[first + i]);
        UNROLLED
        for (int i = 0; i < 4; i++)
            twos[i] = slice_add(&tally[0], moves[2 * i], moves[2 * i + 1]);
        Slice fours = slice_add(&tally[1], twos[0], twos[1]);
        Slice eights = slice_add(&tally[2], fours, slice_add(&tally[1], twos[2], twos[3]));
        digits_increment(&tally[3], TALLY_DIGITS - 3, eights);
    }
}

#endif
