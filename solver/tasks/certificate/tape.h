/* A file that is written from its start, over what an earlier run left. That is kept, and can be
 * read ahead, for as long as it is the same. After a failure, errno has the cause. */
#ifndef OUTFLANK_CERTIFICATE_TAPE_H
#define OUTFLANK_CERTIFICATE_TAPE_H

#include "outflank/certificate.h"

typedef struct Tape Tape;

outflank_status tape_open(const char *path, Tape **opened);
void tape_close(Tape *tape);

bool tape_write(Tape *tape, const char *bytes, size_t length);

/* The old bytes that come next, if there are that many; else null. At most a line's worth. */
const char *tape_peek(Tape *tape, size_t length);

/* Goes back to an earlier place. What follows it then counts as old. */
bool tape_rewind(Tape *tape, uint64_t place);

/* Drops the old bytes that are left, and syncs. */
bool tape_finish(Tape *tape);

#endif
