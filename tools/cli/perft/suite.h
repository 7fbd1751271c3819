/* A table of known counts. positions/perft.tsv describes the format. */
#ifndef OUTFLANK_CLI_PERFT_SUITE_H
#define OUTFLANK_CLI_PERFT_SUITE_H

#include "perft/counter.h"

typedef struct Case {
    const char *name;
    int index; /* among the records, bad ones included */
    int line;
    Question question;
    bool known[KINDS];
    outflank_count counts[KINDS];
} Case;

typedef struct Suite {
    Text text; /* holds the names */
    Case *cases;
    size_t length;
} Suite;

/* A null path gives the built-in suite. Bad lines are reported and left out. False, and reported,
 * if there is no case. Free the suite in either event. */
bool suite_load(Suite *suite, const char *path);
void suite_free(Suite *suite);

#endif
