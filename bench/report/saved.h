/* A result, read back from the document of `bench --json` of any release. */
#ifndef OUTFLANK_BENCH_SAVED_H
#define OUTFLANK_BENCH_SAVED_H

#include "run/document.h"

typedef struct Saved {
    const char *path; /* null for a result that no file of the user's holds */
    json_t *root;
    Scores scores;
    Repeats steps[MAX_SWEEP]; /* by rising thread count */
    int step_count;
} Saved;

/* Null, and reported, unless the file holds sound results with right answers. */
Saved *saved_load(const char *path);

/* For a document of Outflank's own, whose answers may be wrong. It is not taken over. */
Saved *saved_from(json_t *document);

void saved_free(Saved *saved);

/* A member of the document, or of one of its parts; null if there is none. */
json_t *saved_member(const Saved *saved, const char *part, const char *name);

/* The same, but null unless it is a string. */
const char *saved_text(const Saved *saved, const char *part, const char *name);

#endif
