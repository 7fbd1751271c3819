/* `solve --frontier`: lists what remains to be proven, for others to solve. */
#ifndef OUTFLANK_CLI_SOLVE_FRONTIER_H
#define OUTFLANK_CLI_SOLVE_FRONTIER_H

#include "frame/frame.h"

typedef struct Records {
    Item *items;
    size_t count;
} Records;

/* Prints the subproblems of at most `empties` that any record still needs. Only if there is none,
 * and all went well, does it return the records, to be answered from the store;
 * the caller frees them. */
Records list_frontier(outflank_store *store, outflank_solver *solver, Input *input, int empties,
                      outflank_request (*request_for)(const outflank_record *record));

#endif
