#include "tasks/certificate/partial_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct PartialFile {
    FILE *file;
    uint64_t offset;
    bool matches_old; /* so far, so the file is still being read and not written */
    char ahead[256];
    size_t first, end; /* of the old bytes in `ahead` that come next */
};

outflank_status partial_file_open(const char *path, PartialFile **opened) {
    PartialFile *partial = *opened = calloc(1, sizeof *partial);
    if (!partial)
        return OUTFLANK_ERROR_MEMORY;
    partial->matches_old = true;
    partial->file = fopen(path, "r+b");
    if (!partial->file && errno == ENOENT)
        partial->file = fopen(path, "w+b");
    return partial->file ? OUTFLANK_OK : OUTFLANK_ERROR_IO;
}

void partial_file_close(PartialFile *partial) {
    int cause = errno;
    if (partial && partial->file)
        fclose(partial->file);
    free(partial);
    errno = cause;
}

const char *partial_file_peek(PartialFile *partial, size_t length) {
    if (partial->matches_old && partial->end - partial->first < length) {
        partial->end -= partial->first;
        memmove(partial->ahead, partial->ahead + partial->first, partial->end);
        partial->first = 0;
        partial->end += fread(partial->ahead + partial->end, 1,
                              sizeof partial->ahead - partial->end, partial->file);
    }
    return partial->matches_old && partial->end - partial->first >= length
               ? partial->ahead + partial->first
               : NULL;
}

static bool drop_old_bytes(PartialFile *partial) {
    if (!partial->matches_old)
        return true;
    partial->matches_old = false;
    return fseeko(partial->file, (off_t)partial->offset, SEEK_SET) == 0 &&
           ftruncate(fileno(partial->file), (off_t)partial->offset) == 0;
}

bool partial_file_write(PartialFile *partial, const char *bytes, size_t length) {
    for (const char *old; length > 0 && (old = partial_file_peek(partial, 1)) && *old == *bytes;
         length--) {
        bytes++;
        partial->first++;
        partial->offset++;
    }
    if (length > 0 &&
        (!drop_old_bytes(partial) || fwrite(bytes, 1, length, partial->file) != length))
        return false;
    partial->offset += length;
    return true;
}

bool partial_file_rewind(PartialFile *partial, uint64_t offset) {
    *partial = (PartialFile){.file = partial->file, .offset = offset, .matches_old = true};
    return fseeko(partial->file, (off_t)offset, SEEK_SET) == 0;
}

bool partial_file_finish(PartialFile *partial) {
    return drop_old_bytes(partial) && fflush(partial->file) == 0 &&
           fsync(fileno(partial->file)) == 0;
}
