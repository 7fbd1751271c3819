/* The kinds of file that hold users' work, told apart by their contents. Whatever writes to a path
 * that a user gave asks stored_in_the_way first, so that a slip of the hand loses none of them. */
#ifndef OUTFLANK_STORED_KINDS_H
#define OUTFLANK_STORED_KINDS_H

typedef enum StoredKind {
    NOT_STORED, /* a page, a picture, a table, or no file at all */
    STORED_DATABASE,
    STORED_CERTIFICATE,
    STORED_VERIFICATION,
    STORED_ANALYSES,
    STORED_BENCHMARK,
    STORED_DATA_SET,
    STORED_WEIGHTS
} StoredKind;

/* Null if an output of that kind may replace `path`. Otherwise what is there, as static text such
 * as "a certificate". A database is never replaced. */
const char *stored_in_the_way(const char *path, StoredKind output);

#endif
