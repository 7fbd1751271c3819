/* The lines of the file, and those that stand around the records. */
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
        reject(&certificate->ledger, VERDICT_UNREADABLE, "this is not a certificate");
    else if (version < 1 || version > LATEST_VERSION)
        reject(&certificate->ledger, VERDICT_UNREADABLE,
               "this certificate is of version %" PRId64 ", and only 1 to %d are known here",
               version, LATEST_VERSION);
    else
        certificate->version = (int)version;
}

/* end RECORDS */
static void check_end(Certificate *certificate, Words *words) {
    Ledger *ledger = &certificate->ledger;
    int64_t count = read_count(words);
    if (!well_formed(ledger, words))
        return;
    if (certificate->steps.count > 0)
        reject(ledger, VERDICT_UNREADABLE, "the last steps have no record");
    else if (certificate->trees.trees_left > 0)
        reject(ledger, VERDICT_UNREADABLE, "the last record lacks steps");
    else if ((uint64_t)count != ledger->claim_count)
        reject(ledger, VERDICT_UNREADABLE, "the records number %zu, not %" PRId64,
               ledger->claim_count, count);
    else if (count == 0)
        reject(ledger, VERDICT_UNREADABLE, "there is no record, so nothing is proven");
    certificate->ended = true;
}

static Words take_line(Certificate *certificate) {
    certificate->pending[certificate->pending_length] = '\0';
    certificate->pending_length = 0;
    bool marked =
        certificate->ledger.line == 1 && strncmp(certificate->pending, "\xef\xbb\xbf", 3) == 0;
    return (Words){.rest = certificate->pending + (marked ? 3 : 0)}; /* skips a byte-order mark */
}

static void check_line(Certificate *certificate, Words words) {
    Ledger *ledger = &certificate->ledger;
    if (!words_left(&words))
        return;
    if (certificate->version == 0)
        check_header(certificate, &words);
    else if (certificate->ended)
        reject(ledger, VERDICT_UNREADABLE, "there is more after the end");
    else if (take_word(&words, "end"))
        check_end(certificate, &words);
    else if (certificate->version == 1)
        check_version_1_line(ledger, &certificate->steps, &words);
    else
        check_version_2_line(ledger, &certificate->trees, &words);
    expect_no_more(&words);
    well_formed(ledger, &words);
}

bool certificate_read(Certificate *certificate, const void *bytes, size_t length) {
    Ledger *ledger = &certificate->ledger;
    for (size_t i = 0; i < length && ledger->verdict == VERDICT_NO_FAULT; i++) {
        char byte = ((const char *)bytes)[i];
        bool second_half = byte == '\n' && certificate->previous_byte == '\r';
        certificate->previous_byte = byte;
        ledger->line += certificate->pending_length == 0 && !second_half;
        if (byte == '\n' || byte == '\r')
            check_line(certificate, take_line(certificate));
        else if (byte == '\0' || certificate->pending_length == LONGEST_LINE)
            reject(ledger, VERDICT_UNREADABLE, "this is not a line of a certificate: it is %s",
                   byte ? "too long" : "not text");
        else
            certificate->pending[certificate->pending_length++] = byte;
    }
    return ledger->verdict == VERDICT_NO_FAULT;
}

Verdict certificate_conclude(Certificate *certificate) {
    Ledger *ledger = &certificate->ledger;
    /* Only the end may lack its newline: any other line that does was cut. */
    Words last = take_line(certificate);
    Words probe = last;
    if (certificate->version == 0 || certificate->ended || take_word(&probe, "end"))
        check_line(certificate, last);
    if (!certificate->ended)
        reject(ledger, VERDICT_UNREADABLE, "the file is %s",
               certificate->version > 0 ? "cut short" : "empty");
    search_waiting_leaves(ledger);
    if (ledger->verdict == VERDICT_NO_FAULT && ledger->parts <= 1)
        ledger->verdict = VERDICT_PROVEN;
    return ledger->verdict;
}

void certificate_free(Certificate *certificate) {
    free(certificate->ledger.claims);
    free(certificate->ledger.waiting);
    free(certificate->steps.steps);
    for (int empties = 0; empties <= 64; empties++)
        free(certificate->trees.finished[empties].statements);
}
