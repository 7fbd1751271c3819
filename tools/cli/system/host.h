/* What the command needs of the operating system beyond the library. The build takes one file from
 * hosts/. */
#ifndef OUTFLANK_CLI_HOST_H
#define OUTFLANK_CLI_HOST_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "system/text.h"

/* Seconds on a clock that is never set back. Only differences mean anything. */
static inline double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Readies the standard streams: open, binary, and able to show UTF-8 and colour. */
void host_begin(void);

bool host_is_terminal(int descriptor);

/* Of stderr; 0 if that is unknown. */
int host_terminal_width(void);

/* Whether whoever read the standard output has gone. */
bool host_output_is_closed(void);

/* Whether that is why a write to it failed with this errno. */
bool host_means_closed_output(int error);

/* The handler runs on Ctrl-C or a request to end, on any thread, and perhaps inside a signal. */
void host_catch_interrupts(void (*handler)(int signal_number));
void host_catch_signal(int signal_number, void (*handler)(int signal_number));

/* Calls the handler once a second from now on. Safe in a signal handler. */
void host_each_second(void (*handler)(void));

/* Ends every host_read that waits, now and later. Safe in a signal handler. */
void host_wake_readers(void);

/* Like read(2), but once the readers are woken it may fail with EINTR. */
ptrdiff_t host_read(int descriptor, void *buffer, size_t capacity);

/* The file that a link leads to, which the caller frees; null if there is none. */
char *host_real_path(const char *path);

/* Renames, over any file that is there. A failure leaves its cause in errno. */
bool host_replace_file(const char *from, const char *to);

/* For two regular files. */
bool host_is_same_file(const char *one, const char *other);

/* The CPU time of this process, and of the whole machine, which is NAN if it is unknown. */
double host_own_seconds(void);
double host_machine_seconds(void);

/* 0 if it is unknown. */
double host_load_average(void);

/* Replaces this program with another, from the same folder or else the PATH, with main's arguments.
 * It returns only if that fails, with an errno. */
int host_become(const char *program, char **argv);

/* A command under the system's shell, with pipes for its input and output. */
typedef struct Subprocess {
    intptr_t process, group;
    int input, output;
} Subprocess;

/* Returns an errno, or 0. */
int host_start_child(const char *command, Subprocess *child);

/* False only if the pipe is full. */
bool host_send_to_child(const Subprocess *child, const char *bytes, size_t length);

/* If it has ended, says how: "exited with status 1". */
bool host_child_has_ended(const Subprocess *child, Text *how);

/* Ends it, and all that it started. */
void host_end_child(const Subprocess *child);

#endif
