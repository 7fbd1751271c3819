/* Stopping early, on SIGINT, SIGTERM or a failed write. A signal gives EXIT_STOPPED and lets the
 * command print what it has; another one, a second or more later, ends the program at once. */
#ifndef OUTFLANK_CLI_INTERRUPT_H
#define OUTFLANK_CLI_INTERRUPT_H

#include <outflank.h>

void interrupt_install(void);
void interrupt_also_on(int signal_number);

/* Whether the work should stop. Long loops of a command's own must ask. */
bool interrupted(void);

/* Stops the work as a signal would, without noting an exit code. */
void interrupt_now(void);

/* Names a function to call on an interrupt, at once if there has been one. It must be safe in a
 * signal handler. Null names none. Call this from the main thread; open_solver does. */
void interrupt_watch(void (*cancel)(void *target), void *target);

/* Like read(2), from any thread, but an interrupt makes it fail with EINTR. */
ptrdiff_t interruptible_read(int descriptor, void *buffer, size_t capacity);

/* Brackets a wait on another process, such as the reader of our output. After a signal, one that
 * has lasted two seconds ends the program. */
void interrupt_mark_waiting(bool waiting);

#endif
