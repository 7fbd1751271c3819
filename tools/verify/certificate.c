/* A step is true if it is a leaf that the search confirms, or if it follows by the rules from
 * earlier steps. So by induction, every step of a file that passes is true. */
#include "verify/certificate.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/reference.h"

/* The first fault stands. Returns false, for `return reject(...)`. */
__attribute__((format(printf, 3, 4))) static bool reject(Certificate *certificate, Verdict verdict,
                                                         const char *format, ...) {
    if (certificate->verdict != VERDICT_NO_FAULT)
        return false;
    certificate->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(certificate->cause, sizeof certificate->cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool well_formed(Certificate *certificate, const Words *words) {
    return !words->expected || reject(certificate, VERDICT_UNREADABLE, "expected %s at '%.24s'",
                                      words->expected, words->rest);
}

/* Adds an item to an array that doubles whenever its count reaches a power of two. Returns the
 * array; without memory, it is as it was and the certificate is rejected. */
static void *append(Certificate *certificate, void *array, size_t *count, const void *item,
                    size_t size) {
    char *items = *count & (*count - 1) ? array : realloc(array, (2 * *count + 1) * size);
    if (!items) {
        reject(certificate, VERDICT_NO_MEMORY, "out of memory");
        return array;
    }
    memcpy(items + (*count)++ * size, item, size);
    return items;
}

/* Marks the legal moves, and counts them. A pass is legal only if the opponent can then move. */
static int list_moves(Position position, bool legal[MOVE_NONE + 1]) {
    uint64_t squares = reference_moves((Board){position.own, position.other});
    int count = 0;
    for (int square = 0; square < 64; square++)
        count += legal[square] = squares >> square & 1;
    legal[MOVE_PASS] = count == 0 && reference_moves((Board){position.other, position.own}) != 0;
    legal[MOVE_NONE] = false;
    return count + legal[MOVE_PASS];
}

static Position after_move(Position position, int move) {
    if (move != MOVE_PASS) {
        uint64_t flips = reference_flips((Board){position.own, position.other}, move);
        position.own |= flips | (uint64_t)1 << move;
        position.other &= ~flips;
    }
    return (Position){position.other, position.own, !position.black_to_move};
}

/* The earlier step of that number, if it says just what is needed. Else null. */
static const Step *cite(Certificate *certificate, int64_t number, Position position, bool at_least,
                        int bound) {
    if (number < 1 || (uint64_t)number > certificate->step_count) {
        reject(certificate, VERDICT_UNSOUND,
               "step %" PRId64 " is not an earlier step of this record", number);
        return NULL;
    }
    const Step *step = &certificate->steps[number - 1];
    const Statement *said = &step->statement;
    if (said->position.own != position.own || said->position.other != position.other ||
        said->position.black_to_move != position.black_to_move)
        reject(certificate, VERDICT_UNSOUND, "step %" PRId64 " is about another position", number);
    else if (said->at_least != at_least || said->bound != bound)
        reject(certificate, VERDICT_UNSOUND, "step %" PRId64 " says %s %d, where %s %d is needed",
               number, said->at_least ? ">=" : "<=", said->bound, at_least ? ">=" : "<=", bound);
    else
        return step;
    return NULL;
}

/* The score is at least S if one move leaves the opponent at most -S. It is at most S if the game
 * is not over and every move leaves the opponent at least -S. */
static bool check_moves(Certificate *certificate, Words *words, Step *step) {
    const Statement *said = &step->statement;
    bool unanswered[MOVE_NONE + 1];
    list_moves(said->position, unanswered);
    do {
        int move = read_move(words);
        int64_t number = read_count(words);
        if (!well_formed(certificate, words))
            return false;
        if (!unanswered[move])
            return reject(certificate, VERDICT_UNSOUND, "%s is illegal here, or is given twice",
                          move_text(move).text);
        if (!cite(certificate, number, after_move(said->position, move), !said->at_least,
                  -said->bound))
            return false;
        unanswered[move] = false;
        if (said->at_least) {
            step->move = move;
            return true;
        }
    } while (words_left(words));
    for (int move = 0; move <= MOVE_PASS; move++)
        if (unanswered[move])
            return reject(certificate, VERDICT_UNSOUND, "the legal move %s is not answered",
                          move_text(move).text);
    return true;
}

/* A leaf needs no search if no score lies beyond its bound, or if the game is over. */
static void check_leaf(Certificate *certificate, const Statement *said) {
    Position position = said->position;
    bool legal[MOVE_NONE + 1];
    if (said->bound == (said->at_least ? -64 : 64))
        return;
    if (list_moves(position, legal) == 0) {
        int score = reference_final_score((Board){position.own, position.other});
        if (said->at_least ? score < said->bound : score > said->bound)
            reject(certificate, VERDICT_UNSOUND, "this finished game scores %d", score);
        return;
    }
    int empties = __builtin_popcountll(~(position.own | position.other));
    if (empties > certificate->leaf_limit)
        reject(certificate, VERDICT_TOO_LARGE, "a leaf has %d empties, past the limit of %d",
               empties, certificate->leaf_limit);
    if (empties > certificate->largest_leaf)
        certificate->largest_leaf = empties;
    certificate->leaves =
        append(certificate, certificate->leaves, &certificate->leaf_count, said, sizeof *said);
}

/* NUMBER BOARD SIDE >= SCORE MOVE STEP
 * NUMBER BOARD SIDE <= SCORE MOVE STEP MOVE STEP ...
 * Either may have "leaf" in place of its moves. */
static void check_step(Certificate *certificate, Words *words) {
    Step step = {.statement.line = certificate->line, .move = MOVE_NONE};
    int64_t number = read_count(words);
    step.statement.position = read_position(words);
    step.statement.at_least = take_word(words, ">=");
    if (!step.statement.at_least)
        expect_word(words, "<=");
    step.statement.bound = read_score(words);
    if (!well_formed(certificate, words))
        return;
    if ((uint64_t)number != certificate->step_count + 1)
        reject(certificate, VERDICT_UNSOUND, "step %zu should come next",
               certificate->step_count + 1);
    else if (take_word(words, "leaf"))
        check_leaf(certificate, &step.statement);
    else
        check_moves(certificate, words, &step);
    certificate->steps =
        append(certificate, certificate->steps, &certificate->step_count, &step, sizeof step);
}

/* record INDEX BOARD SIDE lower SCORE upper SCORE move MOVE by STEP STEP */
static void check_record(Certificate *certificate, Words *words) {
    Claim claim = {.line = certificate->line, .index = read_count(words)};
    claim.position = read_position(words);
    expect_word(words, "lower");
    claim.lower = read_score(words);
    expect_word(words, "upper");
    claim.upper = read_score(words);
    expect_word(words, "move");
    claim.move = read_move(words);
    expect_word(words, "by");
    int64_t lower_step = read_count(words);
    int64_t upper_step = read_count(words);
    if (!well_formed(certificate, words))
        return;
    const Step *lower = cite(certificate, lower_step, claim.position, true, claim.lower);
    if (!lower || !cite(certificate, upper_step, claim.position, false, claim.upper))
        return;
    if (claim.move != lower->move)
        reject(certificate, VERDICT_UNSOUND, "the move of step %" PRId64 " is %s, not %s",
               lower_step, move_text(lower->move).text, move_text(claim.move).text);
    certificate->claims =
        append(certificate, certificate->claims, &certificate->claim_count, &claim, sizeof claim);
    certificate->total_steps += certificate->step_count;
    certificate->step_count = 0;
}

/* outflank certificate VERSION */
static void check_header(Certificate *certificate, Words *words) {
    expect_word(words, "outflank");
    expect_word(words, "certificate");
    int64_t version = read_count(words);
    if (words->expected)
        reject(certificate, VERDICT_UNREADABLE, "this is not a certificate");
    else if (version != CERTIFICATE_VERSION)
        reject(certificate, VERDICT_UNREADABLE,
               "this certificate is of version %" PRId64 ", and only version %d is known here",
               version, CERTIFICATE_VERSION);
    certificate->begun = true;
}

/* end RECORDS */
static void check_end(Certificate *certificate, Words *words) {
    int64_t count = read_count(words);
    if (!well_formed(certificate, words))
        return;
    if (certificate->step_count > 0)
        reject(certificate, VERDICT_UNREADABLE, "the last steps have no record");
    else if ((uint64_t)count != certificate->claim_count)
        reject(certificate, VERDICT_UNREADABLE, "the records number %zu, not %" PRId64,
               certificate->claim_count, count);
    else if (count == 0)
        reject(certificate, VERDICT_UNREADABLE, "there is no record, so nothing is proven");
    certificate->ended = true;
}

static Words take_line(Certificate *certificate) {
    certificate->pending[certificate->pending_length] = '\0';
    certificate->pending_length = 0;
    bool marked = certificate->line == 1 && strncmp(certificate->pending, "\xef\xbb\xbf", 3) == 0;
    return (Words){.rest = certificate->pending + (marked ? 3 : 0)}; /* skips a byte-order mark */
}

static void check_line(Certificate *certificate, Words words) {
    if (!words_left(&words))
        return;
    if (!certificate->begun)
        check_header(certificate, &words);
    else if (certificate->ended)
        reject(certificate, VERDICT_UNREADABLE, "there is more after the end");
    else if (take_word(&words, "record"))
        check_record(certificate, &words);
    else if (take_word(&words, "end"))
        check_end(certificate, &words);
    else
        check_step(certificate, &words);
    expect_no_more(&words);
    well_formed(certificate, &words);
}

bool certificate_read(Certificate *certificate, const void *bytes, size_t length) {
    for (size_t i = 0; i < length && certificate->verdict == VERDICT_NO_FAULT; i++) {
        char byte = ((const char *)bytes)[i];
        bool second_half = byte == '\n' && certificate->previous_byte == '\r';
        certificate->previous_byte = byte;
        certificate->line += certificate->pending_length == 0 && !second_half;
        if (byte == '\n' || byte == '\r')
            check_line(certificate, take_line(certificate));
        else if (byte == '\0' || certificate->pending_length == LONGEST_LINE)
            reject(certificate, VERDICT_UNREADABLE, "this is not a line of a certificate: it is %s",
                   byte ? "too long" : "not text");
        else
            certificate->pending[certificate->pending_length++] = byte;
    }
    return certificate->verdict == VERDICT_NO_FAULT;
}

Verdict certificate_conclude(Certificate *certificate, Searchers searchers) {
    /* Only the end may lack its newline: any other line that does was cut. */
    Words last = take_line(certificate);
    Words probe = last;
    if (!certificate->begun || certificate->ended || take_word(&probe, "end"))
        check_line(certificate, last);
    if (!certificate->ended)
        reject(certificate, VERDICT_UNREADABLE, "the file is %s",
               certificate->begun ? "cut short" : "empty");
    if (certificate->verdict != VERDICT_NO_FAULT)
        return certificate->verdict;

    Findings found = search_leaves(certificate->leaves, certificate->leaf_count, searchers);
    if (found.refuted) {
        certificate->line = found.refuted->line;
        reject(certificate, VERDICT_UNSOUND, "this leaf is false: its score is %s %d",
               found.refuted->at_least ? "below" : "above", found.refuted->bound);
    } else if (found.confirmed != certificate->leaf_count) {
        reject(certificate, VERDICT_STOPPED, "stopped with %zu of %zu leaves searched",
               found.confirmed, certificate->leaf_count);
    } else {
        certificate->verdict = VERDICT_PROVEN;
    }
    return certificate->verdict;
}

void certificate_free(Certificate *certificate) {
    free(certificate->claims);
    free(certificate->leaves);
    free(certificate->steps);
}
