/* The binary game files of the WTHOR database, and its lists of names. */
#ifndef OUTFLANK_FORMATS_WTHOR_H
#define OUTFLANK_FORMATS_WTHOR_H

#include "io/formats/source.h"

typedef struct NameList {
    char *entries;
    size_t count;
} NameList;

/* Starts as all zeros. */
typedef struct Wthor {
    bool has_header, ended;
    uint32_t promised, games_read;
    int year, depth;
    NameList players, tournaments;
} Wthor;

/* A file starts with the century of its date, which no text does. */
bool starts_wthor(unsigned char first_byte);

/* `path` is that of the file, or null. */
outflank_status wthor_next(Wthor *wthor, Source *source, const char *path, outflank_record *record);

void wthor_release(Wthor *wthor);

#endif
