#include "tasks/verify/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_LINE "outflank verification 1\n"

static void report_errno(Checker *checker) {
    reject(checker, VERDICT_CHECKPOINT_FAILED, "cannot use the checkpoint: %s", strerror(errno));
}

static void read_line(const char *line, ConfirmedLeaves *latest) {
    char *rest = NULL;
    uint64_t count = strtoull(line, &rest, 10);
    size_t digits = sizeof latest->digest.hex - 1;
    if (count > latest->count && *rest == ' ' && strspn(rest + 1, "0123456789abcdef") == digits) {
        latest->count = count;
        memcpy(latest->digest.hex, rest + 1, digits);
    }
}

void verify_checkpoint_open(VerifyCheckpoint *checkpoint, const char *path, Checker *checker) {
    FILE *file = checkpoint->file = fopen(path, "a+b");
    if (!file || fseek(file, 0, SEEK_SET) != 0) {
        report_errno(checker);
        return;
    }
    char line[128];
    bool is_new = !fgets(line, sizeof line, file);
    if (!is_new && strcmp(line, FIRST_LINE) != 0) {
        reject(checker, VERDICT_WRONG_CHECKPOINT, "the checkpoint is not one of a verification");
        return;
    }
    while (fgets(line, sizeof line, file))
        read_line(line, &checker->resumed);
    checkpoint->saved = checker->resumed.count;
    /* On an old file, the newline ends a line that a kill may have torn. */
    if (ferror(file) || fputs(is_new ? FIRST_LINE : "\n", file) < 0 || fflush(file) != 0)
        report_errno(checker);
}

void verify_checkpoint_save(VerifyCheckpoint *checkpoint, Checker *checker) {
    if (!checkpoint->file || checker->leaves_confirmed <= checkpoint->saved)
        return;
    checkpoint->saved = checker->leaves_confirmed;
    if (fprintf(checkpoint->file, "%" PRIu64 " %s\n", checkpoint->saved,
                sha256_digest(&checker->confirmed_hash).hex) < 0 ||
        fflush(checkpoint->file) != 0)
        report_errno(checker);
}

void verify_checkpoint_close(VerifyCheckpoint *checkpoint) {
    if (checkpoint->file)
        fclose(checkpoint->file);
}
