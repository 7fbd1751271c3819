/* What differs between operating systems, beside memory.h and resources.h. The build takes one file
 * from systems/, and for Linux and the BSDs posix.c with it. */
#ifndef OUTFLANK_BASE_SYSTEM_H
#define OUTFLANK_BASE_SYSTEM_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

#include "outflank/machine.h"

/* Whether a read would return, or fail, within that time; -1 waits for ever. */
bool system_wait_for_input(int descriptor, int milliseconds);

/* The errno for one of the system's own error codes. */
int system_errno(int code);

/* The new thread, and any that it starts, block the signals meant for the calling program. */
bool system_start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *),
                         void *argument);

/* Of the calling thread; SIZE_MAX if that is unknown. */
size_t system_stack_bytes(void);

/* The stack that a new thread gets unless it asks for another; 0 if that is unknown. */
size_t system_default_stack_bytes(void);

/* The largest file that this process may write. */
uint64_t system_file_size_limit(void);

/* Whether the process may use several of Windows' processor groups. A thread's affinity mask then
 * shows only the group that it is in. */
bool system_spans_cpu_groups(void);

/* Lets the calling member of a team run beyond the processor group that the process began in. */
void system_spread_thread(int member);

/* Sets *clock to the clock that its timed waits use: a monotonic one, if the system allows. */
bool system_init_condition(pthread_cond_t *condition, clockid_t *clock);

/* Sleeps if *word is still `value`. Another thread may end the sleep early: it changes the word,
 * and then calls system_wake. */
void system_sleep_on(atomic_uint *word, unsigned value, double seconds);
void system_wake(atomic_uint *word);

/* Fills in `cpu`, `system` and `huge_pages`, as far as they are known. */
void system_describe(outflank_machine *machine);

#endif
