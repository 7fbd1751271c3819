/* Running work in a child process, so that even a crash or a hang is reported with its cause. */
#ifndef OUTFLANK_TESTS_SOAK_WATCHDOG_H
#define OUTFLANK_TESTS_SOAK_WATCHDOG_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { LOG_LINE = 1024 };

/* Shared between the processes. The parent reads all but `steps` only once the child is gone. */
typedef struct Log {
    _Atomic uint64_t steps; /* the child raises it to show that it is alive */
    uint64_t seed;
    char solver[LOG_LINE];
    char call[LOG_LINE];
} Log;

/* Whether `work` returned. If not, says how it ended and what the log holds, and gives its seed.
 * No step for `patience` seconds is a hang. */
bool watch_over(void (*work)(Log *log), int patience, uint64_t *failed_seed);

#endif
