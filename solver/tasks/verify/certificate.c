/* Splits the file into lines, checks the first and the last, and hands on the rest. */
#include "tasks/verify/certificate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* outflank certificate VERSION */
static void check_header(Certificate *certificate, Words *words) {
    expect_word(words, "outflank");
    expect_word(words, "certificate");
    int64_t version = read_count(words);
    if (words->expected)
        reject(&certificate->checker, VERDICT_UNREADABLE, "this is not a certificate");
    else if (version < 1 || version > LATEST_VERSION)
        reject(&certificate->checker, VERDICT_UNREADABLE,
               "this certificate is of version %" PRId64 ", and only 1 to %d are known here",
               version, LATEST_VERSION);
    else
        certificate->version = (int)version;
}

/* end RECORDS */
static void check_end(Certificate *certificate, Words *words) {
    Checker *checker = &certificate->checker;
    int64_t count = read_count(words);
    if (!well_formed(checker, words))
        return;
    if (certificate->steps.count > 0)
        reject(checker, VERDICT_UNREADABLE, "the last steps have no record");
    else if (certificate->trees.trees_left > 0)
        reject(checker, VERDICT_UNREADABLE, "the last record lacks steps");
    else if ((uint64_t)count != checker->claim_count)
        reject(checker, VERDICT_UNREADABLE, "the records number %zu, not %" PRId64,
               checker->claim_count, count);
    else if (count == 0)
        reject(checker, VERDICT_UNREADABLE, "there is no record, so nothing is proven");
    certificate->ended = true;
}

static Words take_line(Certificate *certificate) {
    certificate->pending[certificate->pending_length] = '\0';
    certificate->pending_length = 0;
    bool marked =
        certificate->checker.line == 1 && strncmp(certificate->pending, "\xef\xbb\xbf", 3) == 0;
    return (Words){.rest = certificate->pending + (marked ? 3 : 0)}; /* skips a byte-order mark */
}

static void check_line(Certificate *certificate, Words words) {
    Checker *checker = &certificate->checker;
    if (!words_left(&words))
        return;
    if (certificate->version == 0)
        check_header(certificate, &words);
    else if (certificate->ended)
        reject(checker, VERDICT_UNREADABLE, "there is more after the end");
    else if (take_word(&words, "end"))
        check_end(certificate, &words);
    else if (certificate->version == 1)
        check_version_1_line(checker, &certificate->steps, &words);
    else
        check_version_2_line(checker, &certificate->trees, &words);
    expect_no_more(&words);
    well_formed(checker, &words);
}

bool certificate_read(Certificate *certificate, const void *bytes, size_t length) {
    Checker *checker = &certificate->checker;
    sha256_add(&certificate->hash, bytes, length);
    for (size_t i = 0; i < length && checker->verdict == VERDICT_NO_FAULT; i++) {
        char byte = ((const char *)bytes)[i];
        bool second_half = byte == '\n' && certificate->previous_byte == '\r';
        certificate->previous_byte = byte;
        checker->line += certificate->pending_length == 0 && !second_half;
        if (byte == '\n' || byte == '\r')
            check_line(certificate, take_line(certificate));
        else if (byte == '\0' || certificate->pending_length == LONGEST_LINE)
            reject(checker, VERDICT_UNREADABLE, "this is not a line of a certificate: it is %s",
                   byte ? "too long" : "not text");
        else
            certificate->pending[certificate->pending_length++] = byte;
    }
    return checker->verdict == VERDICT_NO_FAULT;
}

Verdict certificate_conclude(Certificate *certificate) {
    Checker *checker = &certificate->checker;
    /* Only the end may lack its newline: any other line that does was cut. */
    Words last = take_line(certificate);
    Words probe = last;
    if (certificate->version == 0 || certificate->ended || take_word(&probe, "end"))
        check_line(certificate, last);
    if (!certificate->ended)
        reject(checker, VERDICT_UNREADABLE, "the file is %s",
               certificate->version > 0 ? "cut short" : "empty");
    search_last_leaves(checker);
    if (checker->verdict == VERDICT_NO_FAULT && checker->parts <= 1)
        checker->verdict = VERDICT_PROVEN;
    return checker->verdict;
}

void certificate_free(Certificate *certificate) {
    free(certificate->checker.claims);
    free(certificate->checker.waiting);
    free(certificate->steps.steps);
    for (int empties = 0; empties <= 64; empties++)
        free(certificate->trees.finished[empties].bounds);
}
