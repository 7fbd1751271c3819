#include "frame/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "frame/clock.h"
#include "frame/exit.h"

typedef void (*Cancel)(void *target);

enum { STALLED_MILLISECONDS = 2000 };

static atomic_bool stopping;
static _Atomic int64_t waiting_since;
static _Atomic(Cancel) watched_cancel;
static _Atomic(void *) watched_target;

/* Readable once stopping. The solver's threads block signals, so nothing else would wake one that
 * waits for input. */
static int alarm_pipe[2] = {-1, -1};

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
    ssize_t ignored = write(alarm_pipe[1], "", 1);
    (void)ignored;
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

/* Comes each second after a signal. A parent that waits without reading would wait for ever. */
static void on_alarm(int number) {
    (void)number;
    int64_t since = atomic_load(&waiting_since);
    if (since != 0 && milliseconds() - since >= STALLED_MILLISECONDS)
        _exit(final_exit_code());
    alarm(1);
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* timeout(1) and some shells send a signal twice in a row, which is no sign of impatience. */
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
    handle(SIGALRM, on_alarm);
    alarm(1);
    errno = saved_errno;
}

void interrupt_install(void) {
    if (pipe(alarm_pipe) == 0) {
        fcntl(alarm_pipe[0], F_SETFD, FD_CLOEXEC);
        fcntl(alarm_pipe[1], F_SETFD, FD_CLOEXEC);
    }
    handle(SIGINT, on_signal);
    handle(SIGTERM, on_signal);
    /* These would kill the program where a write should fail and be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_also_on(int signal_number) {
    handle(signal_number, on_signal);
}

ptrdiff_t interruptible_read(int descriptor, void *buffer, size_t capacity) {
    struct pollfd sources[] = {{.fd = descriptor, .events = POLLIN},
                               {.fd = alarm_pipe[0], .events = POLLIN}};
    while (!interrupted()) {
        if (poll(sources, 2, -1) < 0 && errno != EINTR)
            return -1;
        if (sources[0].revents == 0)
            continue;
        ssize_t length = read(descriptor, buffer, capacity);
        if (length >= 0 || (errno != EINTR && errno != EAGAIN))
            return length;
    }
    errno = EINTR;
    return -1;
}
