/* Makes the system fail at a chosen call. A program may also be told by its environment:
 *
 *   FAULT="KIND N"    as fault_arm, with the kind in lower case; it creates the file "struck"
 *   FAULT_MACHINE=DIR a machine of 64 CPUs and no huge pages, with /proc and /sys under DIR */
#ifndef OUTFLANK_TESTS_FAULTS_INJECT_H
#define OUTFLANK_TESTS_FAULTS_INJECT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum Fault {
    FAULT_NONE,
    FAULT_MEMORY,   /* one allocation or start of a thread fails */
    FAULT_FAMINE,   /* that one and all after it */
    FAULT_DATABASE, /* one of SQLite's allocations fails */
    FAULT_DISK,     /* one step of saving a file finds the disk full */
    FAULT_KILL,     /* SIGKILL comes before such a step */
    FAULT_SIGNAL,   /* SIGTERM comes before any of these calls, or a read or a flush */
    FAULTS
} Fault;

/* The fault strikes at call number `nth`, from 1, of those that it concerns. */
void fault_arm(Fault fault, long nth);

/* Counts a call that the fault concerns, and says whether it is to fail. */
bool fault_strikes(Fault fault);

/* Returns whether it struck. */
bool fault_disarm(void);

/* What is mapped and not yet unmapped, which LeakSanitizer does not see. */
size_t mapped_bytes(void);

#endif
