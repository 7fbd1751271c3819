/* A small right solver with the usual parts of a real one, and bugs that can be switched on:
 *     outflank-mutant [BUG]
 * It reads "BOARD SIDE [ALPHA BETA]" and answers "SCORE MOVE". It shares no code with Outflank. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mutants.h"

typedef uint64_t Bits;

enum { PASS = 64, INFINITE = 100, TABLE_BITS = 18, TABLE_FROM = 5, STABILITY_FROM = 4 };

#define NOT_A ((Bits)0xfefefefefefefefe)
#define NOT_H ((Bits)0x7f7f7f7f7f7f7f7f)
#define CORNERS ((Bits)0x8100000000000081)

typedef struct Entry {
    Bits own, other;
    int lower, upper, move;
} Entry;

static Bug bug;
static Entry table[1 << TABLE_BITS];

static Bits bit(int square) {
    return (Bits)1 << square;
}

static int count(Bits bits) {
    return __builtin_popcountll(bits);
}

static int first(Bits bits) {
    return __builtin_ctzll(bits);
}

/* Directions d and d + 4 are opposite. */
static Bits step(Bits bits, int direction) {
    static const int shifts[4] = {1, 7, 8, 9};
    static const Bits landings[8] = {NOT_A, NOT_H, ~(Bits)0, NOT_A, NOT_H, NOT_A, ~(Bits)0, NOT_H};
    bits = direction < 4 ? bits << shifts[direction] : bits >> shifts[direction - 4];
    return bug == DIAGONAL_WRAPS && direction == 5 ? bits : bits & landings[direction];
}

static Bits flips(Bits own, Bits other, int square) {
    Bits flipped = 0;
    for (int direction = 0; direction < 8; direction++) {
        Bits run = 0;
        Bits at = step(bit(square), direction);
        for (; at & other; at = step(at, direction))
            run |= at;
        if (at & own && !(bug == RUN_OF_SIX_NOT_FLIPPED && direction == 3 && count(run) == 6))
            flipped |= run;
    }
    return flipped;
}

static Bits legal_moves(Bits own, Bits other) {
    Bits moves = 0;
    for (Bits empty = ~(own | other); empty; empty &= empty - 1)
        if (flips(own, other, first(empty)))
            moves |= bit(first(empty));
    return moves;
}

static int final_score(Bits own, Bits other) {
    int lead = count(own) - count(other);
    int empties = bug == EMPTIES_NOT_AWARDED ? 0 : 64 - count(own | other);
    if (lead == 0 && bug != DRAW_GETS_THE_EMPTIES)
        return 0;
    return lead >= 0 ? lead + empties : lead - empties;
}

static int last_square(Bits own, Bits other) {
    int square = first(~(own | other));
    int lead = count(own) - count(other);
    int flipped = count(flips(own, other, square));
    if (flipped)
        return lead + 2 * flipped + 1;
    flipped = bug == LAST_SQUARE_NOT_OFFERED ? 0 : count(flips(other, own, square));
    return flipped ? lead - 2 * flipped - 1 : final_score(own, other);
}

/* Discs that have, along each of the four lines, no empty square or a stable neighbour or an edge.
 */
static Bits stable_discs(Bits discs, Bits empty) {
    Bits open[4];
    for (int line = 0; line < 4; line++) {
        open[line] = empty;
        for (int i = 0; i < 7; i++)
            open[line] |= step(open[line], line) | step(open[line], line + 4);
    }
    Bits stable = 0;
    for (Bits known = ~(Bits)0; known != stable;) {
        known = stable;
        stable = discs;
        for (int line = 0; line < (bug == STABILITY_MISSES_A_DIAGONAL ? 3 : 4); line++)
            stable &= ~open[line] | ~step(~known, line) | ~step(~known, line + 4);
    }
    return stable;
}

static Entry *slot_of(Bits own, Bits other) {
    if (bug == KEY_MISSES_A_SQUARE) {
        own &= ~bit(63);
        other &= ~bit(63);
    }
    return &table[(own * 0x9e3779b97f4a7c15 + other * 0xc2b2ae3d27d4eb4f) >> (64 - TABLE_BITS)];
}

static bool holds(const Entry *entry, Bits own, Bits other) {
    Bits compared = bug == KEY_MISSES_A_SQUARE ? ~bit(63) : ~(Bits)0;
    return !(((entry->own ^ own) | (entry->other ^ other)) & compared);
}

static void store(Bits own, Bits other, int alpha, int beta, int score, int move) {
    Entry entry = {own, other, score > alpha ? score : -64, score < beta ? score : 64, move};
    if (bug == BOUND_STORED_AS_EXACT)
        entry.lower = entry.upper = score;
    *slot_of(own, other) = entry;
}

/* Those that leave the fewest replies first. */
static int sort_moves(Bits own, Bits other, Bits legal, int moves[64]) {
    int replies[64];
    int length = 0;
    for (; legal && !(bug == LIST_HOLDS_SEVEN_MOVES && length == 7); legal &= legal - 1) {
        int move = first(legal);
        Bits flipped = flips(own, other, move);
        bool worth_it = count(own | other) < 58;
        int key = worth_it ? count(legal_moves(other ^ flipped, own | flipped | bit(move))) : 0;
        int i = length++;
        for (; i > 0 && replies[i - 1] > key; i--) {
            replies[i] = replies[i - 1];
            moves[i] = moves[i - 1];
        }
        replies[i] = key;
        moves[i] = move;
    }
    return length;
}

static int search(Bits own, Bits other, int alpha, int beta, int *root_move);

/* Principal variation search, fail-soft. */
static int search_moves(Bits own, Bits other, Bits legal, int alpha, int beta, int *best_move) {
    int moves[64];
    int length = sort_moves(own, other, legal, moves);
    int best = -INFINITE;
    for (int i = 0; i < length && alpha < beta; i++) {
        Bits flipped = flips(own, other, moves[i]);
        Bits next_own = other ^ flipped, next_other = own | flipped | bit(moves[i]);
        int score = -search(next_own, next_other, i ? -alpha - 1 : -beta, -alpha, NULL);
        if (i && score > alpha && score < beta && bug != NO_RE_SEARCH)
            score = -search(next_own, next_other, -beta, -alpha, NULL);
        if (score > best || (bug == MOVE_TAKEN_ON_A_TIE && score == best)) {
            best = score;
            *best_move = moves[i];
        }
        alpha = score > alpha ? score : alpha;
    }
    return best;
}

static int after_pass(Bits own, Bits other, int alpha, int beta) {
    if (!legal_moves(other, own))
        return final_score(own, other);
    if (bug == WINDOW_NOT_TURNED_AT_A_PASS)
        return -search(other, own, alpha, beta, NULL);
    return -search(other, own, -beta, -alpha, NULL);
}

/* Only the root asks for a move. */
static int search(Bits own, Bits other, int alpha, int beta, int *root_move) {
    int empties = 64 - count(own | other);
    if (empties == 1 && !root_move)
        return last_square(own, other);
    Bits legal = legal_moves(own, other);
    if (!legal)
        return after_pass(own, other, alpha, beta);
    if (empties >= STABILITY_FROM && !root_move) {
        int most = 64 - 2 * count(stable_discs(other, ~(own | other)));
        if (most <= alpha)
            return most;
    }
    const Entry *entry = slot_of(own, other);
    if (empties >= TABLE_FROM && holds(entry, own, other) &&
        (entry->lower >= beta || entry->upper <= alpha || entry->lower == entry->upper)) {
        if (root_move)
            *root_move = entry->move;
        return entry->upper <= alpha ? entry->upper : entry->lower;
    }
    int move = PASS;
    int score = search_moves(own, other, legal, alpha, beta, &move);
    if (empties >= TABLE_FROM)
        store(own, other, alpha, beta, score, move);
    if (root_move)
        *root_move = move;
    return score;
}

static void answer(const char *line) {
    Bits own = 0, other = 0;
    for (int square = 0; square < 64; square++)
        if (line[square] != '-')
            *(line[square] == line[65] ? &own : &other) |= bit(square);
    char *rest = NULL;
    int alpha = (int)strtol(line + 66, &rest, 10);
    int beta = (int)strtol(rest, NULL, 10);
    int move = PASS;
    int score = alpha < beta ? search(own, other, alpha, beta, &move)
                             : search(own, other, -INFINITE, INFINITE, &move);
    if (move == PASS)
        printf("%d pass\n", score);
    else
        printf("%d %c%d\n", score, 'a' + move % 8, 1 + move / 8);
    fflush(stdout);
}

int main(int argument_count, char **arguments) {
    while (argument_count > 1 && strcmp(arguments[1], bug_names[bug]) != 0)
        if (++bug == BUGS)
            return 2;
    for (char line[128]; fgets(line, sizeof line, stdin);)
        answer(line);
    return 0;
}
