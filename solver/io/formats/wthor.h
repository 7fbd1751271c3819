/* The binary game files of the WTHOR database, and its lists of names. */
#ifndef OUTFLANK_IO_WTHOR_H
#define OUTFLANK_IO_WTHOR_H

#include "io/text/stream.h"

typedef struct NameList {
    Span file;
    char *owned; /* its bytes, unless they are the caller's */
} NameList;

/* Starts as all zeros, but for the files of names that the caller has. */
typedef struct Wthor {
    bool has_header, ended;
    uint32_t promised, games_read;
    int year, depth;
    NameList players, tournaments;
    iconv_t latin1;
} Wthor;

/* A file starts with the century of its date, which no text does. */
bool starts_wthor(Stream *stream);

/* `path` is that of the file, or null. */
outflank_status wthor_next(Wthor *wthor, Stream *stream, const char *path, outflank_record *record);

void wthor_release(Wthor *wthor);

#endif
