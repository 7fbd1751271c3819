/* The checker's public functions. They only translate. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/sized.h"
#include "tasks/verify/certificate.h"
#include "tasks/verify/checkpoint.h"

#define SECONDS_BETWEEN_ASKS 0.1
#define SECONDS_BETWEEN_SAVES 10.0

_Static_assert(MOVE_PASS == (int)OUTFLANK_PASS && MOVE_NONE == (int)OUTFLANK_NO_MOVE,
               "moves need no translation");

struct outflank_verifier {
    outflank_verifier_options options;
    double next_ask, next_save;
    VerifyCheckpoint checkpoint;
    bool finished;
    Certificate certificate;
};

static outflank_status status_of(Verdict verdict) {
    static const outflank_status statuses[] = {[VERDICT_NO_FAULT] = OUTFLANK_OK,
                                               [VERDICT_UNREADABLE] = OUTFLANK_ERROR_SYNTAX,
                                               [VERDICT_TOO_LARGE] = OUTFLANK_ERROR_LIMIT,
                                               [VERDICT_UNSOUND] = OUTFLANK_ERROR_UNSOUND,
                                               [VERDICT_STOPPED] = OUTFLANK_STOPPED,
                                               [VERDICT_NO_MEMORY] = OUTFLANK_ERROR_MEMORY,
                                               [VERDICT_WRONG_CHECKPOINT] = OUTFLANK_ERROR_ARGUMENT,
                                               [VERDICT_CHECKPOINT_FAILED] = OUTFLANK_ERROR_IO,
                                               [VERDICT_PROVEN] = OUTFLANK_OK};
    return statuses[verdict];
}

static bool may_go_on(size_t confirmed, size_t total, void *user) {
    outflank_verifier *verifier = user;
    Checker *checker = &verifier->certificate.checker;
    double now = clock_seconds();
    if (now >= verifier->next_save && confirmed > verifier->checkpoint.saved) {
        verifier->next_save = now + SECONDS_BETWEEN_SAVES;
        verify_checkpoint_save(&verifier->checkpoint, checker);
    }
    if (checker->verdict != VERDICT_NO_FAULT)
        return false;
    if (!verifier->options.may_go_on || now < verifier->next_ask)
        return true;
    verifier->next_ask = now + SECONDS_BETWEEN_ASKS;
    return verifier->options.may_go_on(confirmed, total, verifier->options.user);
}

outflank_status outflank_verifier_create(const outflank_verifier_options *wanted,
                                         outflank_verifier **created) {
    if (!created)
        return OUTFLANK_ERROR_ARGUMENT;
    *created = NULL;
    outflank_verifier_options options;
    if (!sized_read(&options, sizeof options, wanted) ||
        (options.flags & ~OUTFLANK_VERIFY_LEAF_LIMIT) || options.max_leaf_empties < 0 ||
        options.max_leaf_empties > 64 || options.threads < 0 ||
        options.threads > OUTFLANK_MAX_THREADS || options.part > options.parts ||
        options.part < (options.parts > 0))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_verifier *verifier = *created = calloc(1, sizeof *verifier);
    if (!verifier)
        return OUTFLANK_ERROR_MEMORY;
    verifier->options = options;
    verifier->certificate.checker = (Checker){
        .leaf_limit = options.flags & OUTFLANK_VERIFY_LEAF_LIMIT ? options.max_leaf_empties
                                                                 : DEFAULT_LEAF_LIMIT,
        .searchers = {options.threads, may_go_on, verifier},
        .part = options.part - 1,
        .parts = options.parts};
    if (options.checkpoint)
        verify_checkpoint_open(&verifier->checkpoint, options.checkpoint,
                               &verifier->certificate.checker);
    return OUTFLANK_OK;
}

void outflank_verifier_destroy(outflank_verifier *verifier) {
    if (!verifier)
        return;
    verify_checkpoint_save(&verifier->checkpoint, &verifier->certificate.checker);
    verify_checkpoint_close(&verifier->checkpoint);
    certificate_free(&verifier->certificate);
    free(verifier);
}

outflank_status outflank_verifier_read(outflank_verifier *verifier, const void *bytes,
                                       size_t length) {
    if (!verifier || (!bytes && length > 0) || verifier->finished)
        return OUTFLANK_ERROR_ARGUMENT;
    certificate_read(&verifier->certificate, bytes, length);
    return status_of(verifier->certificate.checker.verdict);
}

static size_t proven_records(const Checker *checker) {
    return checker->verdict == VERDICT_PROVEN ? checker->claim_count : 0;
}

outflank_status outflank_verifier_finish(outflank_verifier *verifier, outflank_verdict *answer) {
    if (!verifier || (answer && !sized_valid(answer)))
        return OUTFLANK_ERROR_ARGUMENT;
    const Checker *checker = &verifier->certificate.checker;
    if (!verifier->finished && checker->verdict == VERDICT_NO_FAULT)
        certificate_conclude(&verifier->certificate);
    verifier->finished = true;
    outflank_status status = status_of(checker->verdict);
    bool has_line = status != OUTFLANK_OK && status != OUTFLANK_STOPPED &&
                    status != OUTFLANK_ERROR_ARGUMENT && status != OUTFLANK_ERROR_IO;
    outflank_verdict verdict = {.records = proven_records(checker),
                                .steps = checker->steps,
                                .leaves = checker->leaves_confirmed,
                                .largest_leaf = checker->largest_leaf,
                                .line = has_line ? checker->line : 0,
                                .resumed_leaves = checker->resumed.count};
    if (status == OUTFLANK_OK)
        memcpy(verdict.sha256, sha256_digest(&verifier->certificate.hash).hex, sizeof(Digest));
    _Static_assert(sizeof verdict.cause == sizeof checker->cause, "the cause is copied whole");
    memcpy(verdict.cause, checker->cause, sizeof verdict.cause);
    if (answer)
        sized_write(answer, &verdict, sizeof verdict);
    return status;
}

outflank_status outflank_verifier_stated_claim(const outflank_verifier *verifier, uint64_t place,
                                               outflank_claim *answer) {
    if (!verifier || !answer)
        return OUTFLANK_ERROR_ARGUMENT;
    const Checker *checker = &verifier->certificate.checker;
    if (!verifier->finished || status_of(checker->verdict) != OUTFLANK_OK ||
        place >= checker->claim_count)
        return OUTFLANK_END;
    const Claim *claim = &checker->claims[place];
    Position at = claim->position;
    *answer = (outflank_claim){
        .index = claim->index,
        .line = claim->line,
        .position = at.black_to_move ? (outflank_position){at.own, at.other, OUTFLANK_BLACK}
                                     : (outflank_position){at.other, at.own, OUTFLANK_WHITE},
        .lower = claim->lower,
        .upper = claim->upper,
        .move = claim->move};
    return OUTFLANK_OK;
}

outflank_status outflank_verifier_claim(const outflank_verifier *verifier, uint64_t place,
                                        outflank_claim *answer) {
    if (verifier && answer && place >= proven_records(&verifier->certificate.checker))
        return OUTFLANK_END;
    return outflank_verifier_stated_claim(verifier, place, answer);
}
