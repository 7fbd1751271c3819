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

typedef struct Entry {
    Bits own, other;
    int lower, upper, move, age;
} Entry;

static Bug bug;
static Entry table[1 << TABLE_BITS];
static int searches, passes_above;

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
        if (bug == ONE_SQUARE_MISSES_A_DIRECTION && square == 42 && direction == 1)
            continue;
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
    if (bug == WIPE_OUT_SCORES_ITS_DISCS && !(own && other))
        return lead;
    if (lead == 0 && bug != DRAW_GETS_THE_EMPTIES)
        return 0;
    return lead >= 0 ? lead + empties : lead - empties;
}

static int last_square(Bits own, Bits other) {
    int square = first(~(own | other));
    int lead = count(own) - count(other);
    int flipped = count(flips(own, other, square));
    if (bug == LAST_FLIP_COUNT_HAS_A_WRONG_ENTRY && square % 8 == 2 &&
        (own >> (square - 2) & 255) == 0xa1)
        flipped--;
    if (bug == ONE_SQUARE_HAS_A_WRONG_FLIP_COUNT && square == 23 && (own >> 16 & 255) == 0x05)
        flipped--;
    if (flipped)
        return lead + 2 * flipped + 1;
    flipped = bug == LAST_SQUARE_NOT_OFFERED ? 0 : count(flips(other, own, square));
    if (bug == LAST_SQUARE_GOES_TO_THE_LOSER && !flipped && lead == -1)
        return 0;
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
    if (bug == FULL_EDGE_TEST_MISSES_A_CORNER && !(empty & 0x7f))
        open[0] &= ~(Bits)0xff;
    Bits stable = 0;
    for (Bits known = ~(Bits)0; known != stable;) {
        known = stable;
        stable = discs;
        for (int line = 0; line < (bug == STABILITY_MISSES_A_DIAGONAL ? 3 : 4); line++)
            stable &= ~open[line] | ~step(~known, line) | ~step(~known, line + 4);
    }
    return stable;
}

/* What the table knows of a position. */
static Entry key_of(Bits own, Bits other) {
    switch (bug) {
    case KEY_MISSES_A_SQUARE:
        return (Entry){.own = own & ~bit(63), .other = other & ~bit(63)};
    case KEY_OF_32_BITS:
        return (Entry){.own = (own * 0xd6e8feb86659fd93 ^ other * 0xa0761d6478bd642f) >> 32};
    case KEY_FOLDS_ITS_HALVES:
        return (Entry){.own = (uint32_t)(own ^ own >> 32), .other = own | other};
    case KEY_LACKS_THE_OTHER_SIDE:
        return (Entry){.own = own};
    default:
        return (Entry){.own = own, .other = other};
    }
}

static Entry *slot_of(Entry key) {
    return &table[(key.own * 0x9e3779b97f4a7c15 + key.other * 0xc2b2ae3d27d4eb4f) >>
                  (64 - TABLE_BITS)];
}

/* An entry 256 searches old is taken for the present search's, whose keys need no check. */
static const Entry *look_up(Bits own, Bits other) {
    Entry key = key_of(own, other);
    const Entry *entry = slot_of(key);
    bool trusted =
        bug == AGE_WRAPS_AFTER_256_SEARCHES && entry->age && searches - entry->age == 256;
    bool same_other = entry->other == key.other || bug == ENTRY_CHECKED_FOR_ONE_SIDE;
    return trusted || (entry->own == key.own && same_other) ? entry : NULL;
}

static void store(Bits own, Bits other, int alpha, int beta, int score, int move) {
    Entry entry = key_of(own, other);
    Entry *slot = slot_of(entry);
    if (bug == UPPER_BOUND_AT_ALPHA_STORED_AS_EXACT && score == alpha)
        alpha--;
    if (bug == SCORE_OF_64_OVERFLOWS_IN_THE_TABLE && score == 64)
        score = -64;
    entry.lower = score > alpha || bug == BOUND_STORED_AS_EXACT ? score : -64;
    entry.upper = score < beta || bug == BOUND_STORED_AS_EXACT ? score : 64;
    entry.move = bug == STALE_MOVE_IN_THE_TABLE && look_up(own, other) ? slot->move : move;
    entry.age = searches;
    *slot = entry;
}

static Bits moves_to_try(Bits legal, Bits empty) {
    Bits kept = legal;
    if (bug == X_SQUARES_PRUNED_WHEN_DEEP && count(empty) >= 12)
        kept &= ~(Bits)0x0042000000004200;
    for (int corner = 0; bug == EVEN_QUADRANTS_SKIPPED && corner < 4; corner++) {
        Bits quadrant = (Bits)0x0f0f0f0f << (4 * (corner & 1) + 16 * (corner & 2));
        if (count(empty) == 4 && count(empty & quadrant) % 2 == 0)
            kept &= ~quadrant;
    }
    return kept ? kept : legal;
}

/* Those that leave the fewest replies first. */
static int sort_moves(Bits own, Bits other, Bits legal, int moves[64]) {
    int replies[64];
    int length = 0;
    int room = bug == LIST_HOLDS_SEVEN_MOVES    ? 7
               : bug == LIST_HOLDS_TEN_MOVES    ? 10
               : bug == LIST_HOLDS_TWELVE_MOVES ? 12
                                                : 64;
    for (; legal && length < room; legal &= legal - 1) {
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
    int length = sort_moves(own, other, moves_to_try(legal, ~(own | other)), moves);
    int best = bug == NO_MOVE_WHEN_ALL_LOSE_BY_64 ? -64 : -INFINITE;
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
        if (bug == CUTOFF_AT_62 && score >= 62)
            break;
    }
    return best;
}

static int after_pass(Bits own, Bits other, int alpha, int beta) {
    if (!legal_moves(other, own) || (bug == SECOND_PASS_ENDS_THE_GAME && passes_above > 0))
        return final_score(own, other);
    if (bug == WINDOW_NOT_TURNED_AT_A_PASS)
        return -search(other, own, alpha, beta, NULL);
    passes_above++;
    int score = -search(other, own, -beta, -alpha, NULL);
    passes_above--;
    if (bug == PASS_STORED_FOR_THE_WRONG_SIDE && count(own | other) <= 64 - TABLE_FROM)
        store(other, own, alpha, beta, score, PASS);
    return score;
}

static int last_two(Bits own, Bits other, bool passed) {
    int best = -INFINITE;
    for (Bits empty = ~(own | other); empty; empty &= empty - 1) {
        Bits flipped = flips(own, other, first(empty));
        int score =
            flipped ? -last_square(other ^ flipped, own | flipped | bit(first(empty))) : best;
        best = score > best ? score : best;
        if (bug == LAST_TWO_MISS_A_PASS && passed && best == -INFINITE)
            break;
    }
    if (best > -INFINITE)
        return best;
    return passed ? final_score(own, other) : -last_two(other, own, true);
}

/* Only the root asks for a move. */
static int search(Bits own, Bits other, int alpha, int beta, int *root_move) {
    int empties = 64 - count(own | other);
    if (empties == 1 && !root_move)
        return last_square(own, other);
    if (empties == 2 && !root_move)
        return last_two(own, other, false);
    Bits legal = legal_moves(own, other);
    if (!legal)
        return after_pass(own, other, alpha, beta);
    if (empties >= STABILITY_FROM && !root_move) {
        int most = 64 - 2 * count(stable_discs(other, ~(own | other)));
        most -= bug == STABILITY_BOUND_OFF_BY_TWO ? 2 : 0;
        if (most <= alpha)
            return most;
    }
    const Entry *entry = empties >= TABLE_FROM ? look_up(own, other) : NULL;
    if (entry && (entry->lower >= beta || entry->upper <= alpha || entry->lower == entry->upper)) {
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

/* First in a window round the present lead. */
static int solve(Bits own, Bits other, int *move) {
    int guess = count(own) - count(other);
    int score = search(own, other, guess - 40, guess + 40, move);
    if (score <= guess - 40 || (score >= guess + 40 && bug != ASPIRATION_FAILS_HIGH_UNNOTICED))
        score = search(own, other, -INFINITE, INFINITE, move);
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
    if (bug == CRASH_ON_MANY_EMPTIES && count(own | other) < 32)
        exit(139);
    searches++;
    int score = alpha < beta ? search(own, other, alpha, beta, &move) : solve(own, other, &move);
    if (bug == WHITE_PASS_NOT_NEGATED && line[65] == 'O' && move == PASS && legal_moves(other, own))
        score = -score;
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
