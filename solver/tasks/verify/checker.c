#include "tasks/verify/checker.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tasks/verify/rules.h"

/* The parts take the leaves in turns of several, since neighbours share transpositions. */
enum { LEAVES_TO_A_BATCH = 1 << 16, LEAVES_TO_A_TURN = 64 };

bool reject(Checker *checker, Verdict verdict, const char *format, ...) {
    if (checker->verdict != VERDICT_NO_FAULT)
        return false;
    checker->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(checker->cause, sizeof checker->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool well_formed(Checker *checker, const Words *words) {
    return !words->expected || reject(checker, VERDICT_UNREADABLE, "expected %s at '%.24s'",
                                      words->expected, words->rest);
}

void *append(Checker *checker, void *array, size_t *count, const void *item, size_t size) {
    char *items = *count & (*count - 1) ? array : realloc(array, (2 * *count + 1) * size);
    if (!items) {
        reject(checker, VERDICT_NO_MEMORY, "out of memory");
        return array;
    }
    memcpy(items + (*count)++ * size, item, size);
    return items;
}

Claim read_claim(const Checker *checker, Words *words) {
    Claim claim = {.line = checker->line, .index = read_count(words)};
    claim.position = read_position(words);
    expect_word(words, "lower");
    claim.lower = read_score(words);
    expect_word(words, "upper");
    claim.upper = read_score(words);
    expect_word(words, "move");
    claim.move = read_move(words);
    return claim;
}

void add_claim(Checker *checker, const Claim *claim) {
    checker->claims = append(checker, checker->claims, &checker->claim_count, claim, sizeof *claim);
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

ClaimedBound after_move(ClaimedBound claimed, int move) {
    Position position = claimed.position;
    if (move != MOVE_PASS) {
        uint64_t flips = flipped_by(position.own, position.other, move);
        position.own |= flips | 1ULL << move;
        position.other ^= flips;
    }
    return (ClaimedBound){{position.other, position.own, !position.black_to_move},
                          !claimed.at_least,
                          -claimed.bound,
                          claimed.line};
}

bool is_same_position(Position a, Position b) {
    return a.own == b.own && a.other == b.other && a.black_to_move == b.black_to_move;
}

/* A leaf needs no search if the stable discs decide it, or if the game is over. */
void check_leaf(Checker *checker, const ClaimedBound *leaf) {
    uint64_t own = leaf->position.own;
    uint64_t other = leaf->position.other;
    bool must_pass;
    if (leaf->at_least ? -stability_ceiling(other, own) >= leaf->bound
                       : stability_ceiling(own, other) <= leaf->bound)
        return;
    if (!legal_squares(leaf->position, &must_pass) && !must_pass) {
        int score = score_at_end(own, other);
        if (leaf->at_least ? score < leaf->bound : score > leaf->bound)
            reject(checker, VERDICT_UNSOUND, "this finished game scores %d", score);
        return;
    }
    int empties = count_discs(~(own | other));
    if (empties > checker->leaf_limit)
        reject(checker, VERDICT_TOO_LARGE, "a leaf has %d empties, past the limit of %d", empties,
               checker->leaf_limit);
    if (empties > checker->largest_leaf)
        checker->largest_leaf = empties;
    uint64_t turn = checker->leaves++ / LEAVES_TO_A_TURN;
    if (checker->parts > 1 && turn % checker->parts != (uint64_t)checker->part)
        return;
    checker->waiting =
        append(checker, checker->waiting, &checker->waiting_count, leaf, sizeof *leaf);
    if (checker->waiting_count == LEAVES_TO_A_BATCH)
        search_waiting_leaves(checker);
}

/* Counts the waiting leaves as true, up to that count of all leaves. */
static void confirm_up_to(Checker *checker, uint64_t count) {
    for (; checker->leaves_confirmed < count; checker->leaves_confirmed++) {
        const ClaimedBound *leaf =
            &checker->waiting[checker->leaves_confirmed - checker->batch_start];
        uint8_t bytes[18] = {leaf->at_least, (uint8_t)leaf->bound};
        for (int i = 0; i < 8; i++) {
            bytes[2 + i] = (uint8_t)(leaf->position.own >> 8 * i);
            bytes[10 + i] = (uint8_t)(leaf->position.other >> 8 * i);
        }
        sha256_add(&checker->confirmed_hash, bytes, sizeof bytes);
    }
}

static void reject_checkpoint(Checker *checker) {
    reject(checker, VERDICT_WRONG_CHECKPOINT, "the checkpoint is of another certificate or part");
}

/* Skips the waiting leaves that an earlier run confirmed. With the last of those, the digest shows
 * whether they are the same ones. */
static void skip_resumed_leaves(Checker *checker, uint64_t batch_end) {
    const ConfirmedLeaves *resumed = &checker->resumed;
    if (checker->leaves_confirmed >= resumed->count)
        return;
    confirm_up_to(checker, batch_end < resumed->count ? batch_end : resumed->count);
    if (checker->leaves_confirmed == resumed->count &&
        strcmp(sha256_digest(&checker->confirmed_hash).hex, resumed->digest.hex) != 0)
        reject_checkpoint(checker);
}

/* The search is of the last `total` leaves of the batch. */
static bool follow_search(size_t confirmed, size_t total, void *context) {
    Checker *checker = context;
    uint64_t batch_end = checker->batch_start + checker->waiting_count;
    confirm_up_to(checker, batch_end - total + confirmed);
    Searchers searchers = checker->searchers;
    return !searchers.may_go_on || searchers.may_go_on((size_t)checker->leaves_confirmed,
                                                       (size_t)batch_end, searchers.user);
}

void search_waiting_leaves(Checker *checker) {
    uint64_t batch_end = checker->batch_start + checker->waiting_count;
    skip_resumed_leaves(checker, batch_end);
    if (checker->verdict != VERDICT_NO_FAULT || checker->waiting_count == 0)
        return;
    uint64_t first = checker->leaves_confirmed;
    Searchers searchers = {checker->searchers.threads, follow_search, checker};
    LeafResults found = search_leaves(checker->waiting + (first - checker->batch_start),
                                      (size_t)(batch_end - first), searchers);
    confirm_up_to(checker, first + found.confirmed);
    if (found.refuted) {
        checker->line = found.refuted->line;
        reject(checker, VERDICT_UNSOUND, "this leaf is false: its score is %s %d",
               found.refuted->at_least ? "below" : "above", found.refuted->bound);
    } else if (checker->leaves_confirmed < batch_end && found.stopped) {
        reject(checker, VERDICT_STOPPED, "stopped with %llu leaves searched",
               (unsigned long long)checker->leaves_confirmed);
    } else if (checker->leaves_confirmed < batch_end) {
        reject(checker, VERDICT_NO_MEMORY, "out of memory");
    }
    checker->batch_start = checker->leaves_confirmed;
    checker->waiting_count = 0;
}

void search_last_leaves(Checker *checker) {
    search_waiting_leaves(checker);
    if (checker->leaves_confirmed < checker->resumed.count)
        reject_checkpoint(checker);
}
