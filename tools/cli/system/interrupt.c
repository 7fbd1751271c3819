#include "system/interrupt.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

#include "system/exit.h"
#include "system/host.h"

typedef void (*Cancel)(void *target);

enum { STALLED_MILLISECONDS = 2000 };

static atomic_bool stopping;
static _Atomic int64_t waiting_since;
static _Atomic(Cancel) watched_cancel;
static _Atomic(void *) watched_target;

bool interrupted(void) {
    return atomic_load(&stopping);
}

static void cancel_watched(void) {
    Cancel cancel = atomic_load(&watched_cancel);
    if (cancel)
        cancel(atomic_load(&watched_target));
}

void interrupt_now(void) {
    if (atomic_exchange(&stopping, true))
        return;
    cancel_watched();
    host_wake_readers();
}

void interrupt_watch(Cancel cancel, void *target) {
    atomic_store(&watched_cancel, NULL);
    atomic_store(&watched_target, target);
    atomic_store(&watched_cancel, cancel);
    if (interrupted())
        cancel_watched();
}

static int64_t milliseconds(void) {
    return (int64_t)(wall_seconds() * 1000);
}

void interrupt_mark_waiting(bool waiting) {
    atomic_store(&waiting_since, waiting ? milliseconds() : 0);
}

/* Runs each second after a signal. If our parent waits for us to end but no longer reads our
 * output, the last write would block for ever. */
static void end_if_stalled(void) {
    int64_t since = atomic_load(&waiting_since);
    if (since != 0 && milliseconds() - since >= STALLED_MILLISECONDS)
        _exit(final_exit_code());
}

/* timeout(1) and some shells send a signal twice in a row, so only a repeat after a second or more
 * ends the program at once. */
static void on_signal(int number) {
    static _Atomic int64_t first_millisecond;
    (void)number;
    int saved_errno = errno;
    int64_t now = milliseconds();
    int64_t first = 0;
    note_exit(EXIT_STOPPED);
    if (!atomic_compare_exchange_strong(&first_millisecond, &first, now) && now - first >= 1000)
        _exit(final_exit_code());
    interrupt_now();
    host_each_second(end_if_stalled);
    errno = saved_errno;
}

void interrupt_install(void) {
    host_catch_interrupts(on_signal);
}

void interrupt_also_on(int signal_number) {
    host_catch_signal(signal_number, on_signal);
}

ptrdiff_t interruptible_read(int descriptor, void *buffer, size_t capacity) {
    while (!interrupted()) {
        ptrdiff_t length = host_read(descriptor, buffer, capacity);
        if (length > 0 || (!interrupted() && (length == 0 || (errno != EINTR && errno != EAGAIN))))
            return length;
    }
    errno = EINTR;
    return -1;
}
