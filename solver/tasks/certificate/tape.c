#include "tasks/certificate/tape.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Tape {
    FILE *file;
    uint64_t place;
    bool agrees; /* with the old bytes so far, so that the file is still being read */
    char ahead[256];
    size_t first, end; /* of the old bytes in `ahead` that come next */
};

outflank_status tape_open(const char *path, Tape **opened) {
    Tape *tape = *opened = calloc(1, sizeof *tape);
    if (!tape)
        return OUTFLANK_ERROR_MEMORY;
    tape->agrees = true;
    tape->file = fopen(path, "r+b");
    if (!tape->file && errno == ENOENT)
        tape->file = fopen(path, "w+b");
    return tape->file ? OUTFLANK_OK : OUTFLANK_ERROR_IO;
}

void tape_close(Tape *tape) {
    int cause = errno;
    if (tape && tape->file)
        fclose(tape->file);
    free(tape);
    errno = cause;
}

const char *tape_peek(Tape *tape, size_t length) {
    if (tape->agrees && tape->end - tape->first < length) {
        tape->end -= tape->first;
        memmove(tape->ahead, tape->ahead + tape->first, tape->end);
        tape->first = 0;
        tape->end += fread(tape->ahead + tape->end, 1, sizeof tape->ahead - tape->end, tape->file);
    }
    return tape->agrees && tape->end - tape->first >= length ? tape->ahead + tape->first : NULL;
}

static bool drop_old_bytes(Tape *tape) {
    if (!tape->agrees)
        return true;
    tape->agrees = false;
    return fseeko(tape->file, (off_t)tape->place, SEEK_SET) == 0 &&
           ftruncate(fileno(tape->file), (off_t)tape->place) == 0;
}

bool tape_write(Tape *tape, const char *bytes, size_t length) {
    for (const char *old; length > 0 && (old = tape_peek(tape, 1)) && *old == *bytes; length--) {
        bytes++;
        tape->first++;
        tape->place++;
    }
    if (length > 0 && (!drop_old_bytes(tape) || fwrite(bytes, 1, length, tape->file) != length))
        return false;
    tape->place += length;
    return true;
}

bool tape_rewind(Tape *tape, uint64_t place) {
    *tape = (Tape){.file = tape->file, .place = place, .agrees = true};
    return fseeko(tape->file, (off_t)place, SEEK_SET) == 0;
}

bool tape_finish(Tape *tape) {
    return drop_old_bytes(tape) && fflush(tape->file) == 0 && fsync(fileno(tape->file)) == 0;
}
