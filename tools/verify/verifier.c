/* The checker's public functions. They only translate. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/sized.h"
#include "verify/certificate.h"

#define SECONDS_BETWEEN_ASKS 0.1

_Static_assert(MOVE_PASS == (int)OUTFLANK_PASS && MOVE_NONE == (int)OUTFLANK_NO_MOVE,
               "moves need no translation");

struct outflank_verifier {
    outflank_verifier_options options;
    double next_ask;
    Certificate certificate;
};

static outflank_status status_of(Verdict verdict) {
    static const outflank_status statuses[] = {[VERDICT_NO_FAULT] = OUTFLANK_OK,
                                               [VERDICT_UNREADABLE] = OUTFLANK_ERROR_SYNTAX,
                                               [VERDICT_TOO_LARGE] = OUTFLANK_ERROR_LIMIT,
                                               [VERDICT_UNSOUND] = OUTFLANK_ERROR_UNSOUND,
                                               [VERDICT_STOPPED] = OUTFLANK_STOPPED,
                                               [VERDICT_NO_MEMORY] = OUTFLANK_ERROR_MEMORY,
                                               [VERDICT_PROVEN] = OUTFLANK_OK};
    return statuses[verdict];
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
        options.threads > OUTFLANK_MAX_THREADS)
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_verifier *verifier = *created = calloc(1, sizeof *verifier);
    if (!verifier)
        return OUTFLANK_ERROR_MEMORY;
    verifier->options = options;
    verifier->certificate.leaf_limit =
        options.flags & OUTFLANK_VERIFY_LEAF_LIMIT ? options.max_leaf_empties : DEFAULT_LEAF_LIMIT;
    return OUTFLANK_OK;
}

void outflank_verifier_destroy(outflank_verifier *verifier) {
    if (verifier)
        certificate_free(&verifier->certificate);
    free(verifier);
}

outflank_status outflank_verifier_read(outflank_verifier *verifier, const void *bytes,
                                       size_t length) {
    if (!verifier || (!bytes && length > 0) || verifier->certificate.verdict == VERDICT_PROVEN)
        return OUTFLANK_ERROR_ARGUMENT;
    certificate_read(&verifier->certificate, bytes, length);
    return status_of(verifier->certificate.verdict);
}

static bool may_go_on(size_t confirmed, size_t total, void *user) {
    outflank_verifier *verifier = user;
    if (!verifier->options.may_go_on || clock_seconds() < verifier->next_ask)
        return true;
    verifier->next_ask = clock_seconds() + SECONDS_BETWEEN_ASKS;
    return verifier->options.may_go_on(confirmed, total, verifier->options.user);
}

static size_t proven_records(const Certificate *certificate) {
    return certificate->verdict == VERDICT_PROVEN ? certificate->claim_count : 0;
}

outflank_status outflank_verifier_finish(outflank_verifier *verifier, outflank_verdict *answer) {
    if (!verifier || (answer && !sized_valid(answer)))
        return OUTFLANK_ERROR_ARGUMENT;
    Certificate *certificate = &verifier->certificate;
    if (certificate->verdict == VERDICT_NO_FAULT)
        certificate_conclude(certificate,
                             (Searchers){verifier->options.threads, may_go_on, verifier});
    outflank_status status = status_of(certificate->verdict);
    bool has_line = status != OUTFLANK_OK && status != OUTFLANK_STOPPED;
    outflank_verdict verdict = {.records = proven_records(certificate),
                                .steps = certificate->total_steps,
                                .leaves = certificate->leaf_count,
                                .largest_leaf = certificate->largest_leaf,
                                .line = has_line ? certificate->line : 0};
    _Static_assert(sizeof verdict.cause == sizeof certificate->cause, "the cause is copied whole");
    memcpy(verdict.cause, certificate->cause, sizeof verdict.cause);
    if (answer)
        sized_write(answer, &verdict, sizeof verdict);
    return status;
}

outflank_status outflank_verifier_claim(const outflank_verifier *verifier, uint64_t place,
                                        outflank_claim *answer) {
    if (!verifier || !answer)
        return OUTFLANK_ERROR_ARGUMENT;
    if (place >= proven_records(&verifier->certificate))
        return OUTFLANK_END;
    const Claim *claim = &verifier->certificate.claims[place];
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
