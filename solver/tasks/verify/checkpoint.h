/* The file that lets a verification resume. After its first line, each line is "COUNT DIGEST": the
 * first COUNT leaves were confirmed, and they have that SHA-256. Lines are only ever appended, so a
 * kill can tear the last one at worst, which is then ignored. */
#ifndef OUTFLANK_VERIFY_CHECKPOINT_H
#define OUTFLANK_VERIFY_CHECKPOINT_H

#include <stdio.h>

#include "tasks/verify/checker.h"

typedef struct VerifyCheckpoint {
    FILE *file;     /* null if there is none */
    uint64_t saved; /* the count in its last line */
} VerifyCheckpoint;

/* Creates the file, or reads from it where the checker is to resume. A failure of either function
 * is the checker's verdict. */
void verify_checkpoint_open(VerifyCheckpoint *checkpoint, const char *path, Checker *checker);

/* Adds a line if more leaves have been confirmed. */
void verify_checkpoint_save(VerifyCheckpoint *checkpoint, Checker *checker);

void verify_checkpoint_close(VerifyCheckpoint *checkpoint);

#endif
