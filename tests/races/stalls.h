/* Seeded yields and stalls. They happen only in a build with OUTFLANK_STALLS. */
#ifndef OUTFLANK_TESTS_STALLS_H
#define OUTFLANK_TESTS_STALLS_H

#include <stdint.h>

/* Chooses how often every thread stalls from now on, and at which of its accesses. */
void stalls_seed(uint64_t seed);

uint64_t stalls_so_far(void);

#endif
