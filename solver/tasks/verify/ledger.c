#include "tasks/verify/ledger.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tasks/verify/rules.h"

/* Parts take turns, each with a run of neighbouring leaves. */
enum { LEAVES_TO_A_BATCH = 1 << 16, LEAVES_TO_A_TURN = 64 };

bool reject(Ledger *ledger, Verdict verdict, const char *format, ...) {
    if (ledger->verdict != VERDICT_NO_FAULT)
        return false;
    ledger->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ledger->cause, sizeof ledger->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool well_formed(Ledger *ledger, const Words *words) {
    return !words->expected || reject(ledger, VERDICT_UNREADABLE, "expected %s at '%.24s'",
                                      words->expected, words->rest);
}

void *append(Ledger *ledger, void *array, size_t *count, const void *item, size_t size) {
    char *items = *count & (*count - 1) ? array : realloc(array, (2 * *count + 1) * size);
    if (!items) {
        reject(ledger, VERDICT_NO_MEMORY, "out of memory");
        return array;
    }
    memcpy(items + (*count)++ * size, item, size);
    return items;
}

Claim read_claim(const Ledger *ledger, Words *words) {
    Claim claim = {.line = ledger->line, .index = read_count(words)};
    claim.position = read_position(words);
    expect_word(words, "lower");
    claim.lower = read_score(words);
    expect_word(words, "upper");
    claim.upper = read_score(words);
    expect_word(words, "move");
    claim.move = read_move(words);
    return claim;
}

void add_claim(Ledger *ledger, const Claim *claim) {
    ledger->claims = append(ledger, ledger->claims, &ledger->claim_count, claim, sizeof *claim);
}

uint64_t legal_squares(Position position, bool *must_pass) {
    uint64_t squares = legal_moves(position.own, position.other);
    *must_pass = !squares && legal_moves(position.other, position.own);
    return squares;
}

bool is_legal(Position position, int move) {
    bool must_pass;
    uint64_t squares = legal_squares(position, &must_pass);
    return move < MOVE_PASS ? squares >> move & 1 : move == MOVE_PASS && must_pass;
}

Statement after_move(Statement statement, int move) {
    Position position = statement.position;
    if (move != MOVE_PASS) {
        uint64_t flips = flipped_by(position.own, position.other, move);
        position.own |= flips | 1ULL << move;
        position.other ^= flips;
    }
    return (Statement){{position.other, position.own, !position.black_to_move},
                       !statement.at_least,
                       -statement.bound,
                       statement.line};
}

bool is_same_position(Position a, Position b) {
    return a.own == b.own && a.other == b.other && a.black_to_move == b.black_to_move;
}

/* A leaf needs no search if the stable discs decide it, or if the game is over. */
void check_leaf(Ledger *ledger, const Statement *leaf) {
    uint64_t own = leaf->position.own;
    uint64_t other = leaf->position.other;
    bool must_pass;
    if (leaf->at_least ? -stability_ceiling(other, own) >= leaf->bound
                       : stability_ceiling(own, other) <= leaf->bound)
        return;
    if (!legal_squares(leaf->position, &must_pass) && !must_pass) {
        int score = score_at_end(own, other);
        if (leaf->at_least ? score < leaf->bound : score > leaf->bound)
            reject(ledger, VERDICT_UNSOUND, "this finished game scores %d", score);
        return;
    }
    int empties = count_discs(~(own | other));
    if (empties > ledger->leaf_limit)
        reject(ledger, VERDICT_TOO_LARGE, "a leaf has %d empties, past the limit of %d", empties,
               ledger->leaf_limit);
    if (empties > ledger->largest_leaf)
        ledger->largest_leaf = empties;
    uint64_t turn = ledger->leaves++ / LEAVES_TO_A_TURN;
    if (ledger->parts > 1 && turn % ledger->parts != (uint64_t)ledger->part)
        return;
    ledger->waiting = append(ledger, ledger->waiting, &ledger->waiting_count, leaf, sizeof *leaf);
    if (ledger->waiting_count == LEAVES_TO_A_BATCH)
        search_waiting_leaves(ledger);
}

void search_waiting_leaves(Ledger *ledger) {
    if (ledger->verdict != VERDICT_NO_FAULT)
        return;
    Findings found = search_leaves(ledger->waiting, ledger->waiting_count, ledger->searchers);
    ledger->leaves_confirmed += found.confirmed;
    if (found.refuted) {
        ledger->line = found.refuted->line;
        reject(ledger, VERDICT_UNSOUND, "this leaf is false: its score is %s %d",
               found.refuted->at_least ? "below" : "above", found.refuted->bound);
    } else if (found.confirmed != ledger->waiting_count && found.stopped) {
        reject(ledger, VERDICT_STOPPED, "stopped with %llu leaves searched",
               (unsigned long long)ledger->leaves_confirmed);
    } else if (found.confirmed != ledger->waiting_count) {
        reject(ledger, VERDICT_NO_MEMORY, "out of memory");
    }
    ledger->waiting_count = 0;
}
