/* A file that is rewritten from its start, as when a killed run is repeated. While the new bytes
 * match the old ones nothing is written, and the old bytes ahead can be read. At the first
 * difference the old ones are cut off. After a failure, errno has the cause. */
#ifndef OUTFLANK_CERTIFICATE_PARTIAL_FILE_H
#define OUTFLANK_CERTIFICATE_PARTIAL_FILE_H

#include "outflank/certificate.h"

typedef struct PartialFile PartialFile;

outflank_status partial_file_open(const char *path, PartialFile **opened);
void partial_file_close(PartialFile *partial);

bool partial_file_write(PartialFile *partial, const char *bytes, size_t length);

/* The old bytes that come next, if there are that many; else null. At most a line's worth. */
const char *partial_file_peek(PartialFile *partial, size_t length);

/* Goes back to an earlier offset. What follows it then counts as old. */
bool partial_file_rewind(PartialFile *partial, uint64_t offset);

/* Drops the old bytes that are left, and syncs. */
bool partial_file_finish(PartialFile *partial);

#endif
