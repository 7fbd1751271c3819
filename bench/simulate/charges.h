/* What the virtual clock charges. charges.c defines the search's watch, its pause and split_run so
 * that they do the charging. */
#ifndef OUTFLANK_SIMULATE_CHARGES_H
#define OUTFLANK_SIMULATE_CHARGES_H

#include <stdint.h>

/* In nanoseconds. `node` covers all that one thread does; the rest are the price of sharing. */
typedef struct Charges {
    int node;
    int probe; /* for each table line that a node touches, as if another core held it */
    int split;
    int join;
    int abort;
    int scan; /* for an idle thread to look at one other thread's splits */
    int sharing_factor;
} Charges;

extern Charges charges;

/* The tasks that were run by another thread than their owner, since the last call. */
uint64_t charges_take_helped_tasks(void);

#endif
