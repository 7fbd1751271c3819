#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system/exit.h"
#include "system/host.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc has it */

/* Readable once the readers are woken. The solver's threads block signals, so nothing else would
 * wake one that waits for input. */
static int alarm_pipe[2] = {-1, -1};
static _Atomic(void (*)(void)) each_second;

/* A closed stream gets a descriptor that refuses its use, so that no file takes its number. */
void host_begin(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            _exit(EXIT_SYSTEM);
}

bool host_is_terminal(int descriptor) {
    return isatty(descriptor);
}

int host_terminal_width(void) {
    struct winsize window;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

bool host_output_is_closed(void) {
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

bool host_means_closed_output(int error) {
    return error == EPIPE || host_output_is_closed();
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void host_catch_signal(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void host_catch_interrupts(void (*handler)(int)) {
    open_pipe(alarm_pipe);
    host_catch_signal(SIGINT, handler);
    host_catch_signal(SIGTERM, handler);
    /* These would kill the program where a write should fail and be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void on_alarm(int signal_number) {
    (void)signal_number;
    atomic_load (&each_second)();
    alarm(1);
}

void host_each_second(void (*handler)(void)) {
    atomic_store(&each_second, handler);
    host_catch_signal(SIGALRM, on_alarm);
    alarm(1);
}

void host_wake_readers(void) {
    ssize_t ignored = write(alarm_pipe[1], "", 1);
    (void)ignored;
}

ptrdiff_t host_read(int descriptor, void *buffer, size_t capacity) {
    struct pollfd sources[] = {{.fd = descriptor, .events = POLLIN},
                               {.fd = alarm_pipe[0], .events = POLLIN}};
    if (poll(sources, 2, -1) < 0)
        return -1;
    errno = EINTR;
    return sources[0].revents ? read(descriptor, buffer, capacity) : -1;
}

char *host_real_path(const char *path) {
    return realpath(path, NULL);
}

bool host_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool host_is_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

double host_own_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Only Linux has the file. It includes the time that a hypervisor gave to other guests. */
double host_machine_seconds(void) {
    enum { IDLE = 3, WAITING = 4, FIELDS = 8 };
    char line[256] = "";
    FILE *file = fopen("/proc/stat", "r");
    if (!file)
        return NAN;
    char *at = fgets(line, sizeof line, file) ? line + strlen("cpu") : line;
    fclose(file);
    double ticks = 0;
    for (int field = 0; field < FIELDS; field++) {
        double value = strtod(at, &at);
        ticks += field == IDLE || field == WAITING ? 0 : value;
    }
    return ticks > 0 ? ticks / (double)sysconf(_SC_CLK_TCK) : NAN;
}

double host_load_average(void) {
    double load = 0;
    return getloadavg(&load, 1) == 1 ? load : 0;
}

/* Linux knows the program's file. Elsewhere, one that was found on the PATH leaves it to that. */
int host_become(const char *program, char **argv) {
    char *own = realpath("/proc/self/exe", NULL);
    if (!own && strchr(argv[0], '/'))
        own = realpath(argv[0], NULL);
    argv[0] = (char *)program;
    errno = ENOENT;
    Text beside = {0};
    if (own) {
        text_printf(&beside, "%.*s/%s", (int)(strrchr(own, '/') - own), own, program);
        execv(beside.bytes, argv);
    }
    if (errno == ENOENT)
        execvp(program, argv);
    int error = errno;
    text_free(&beside);
    free(own);
    return error;
}

/* In a process group of its own, so that a pipeline can be ended whole. Returns an errno. */
static int spawn_shell(const char *command, int input, int output, pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    int error = posix_spawn(process, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int host_start_child(const char *command, Subprocess *child) {
    int questions[2] = {-1, -1};
    int answers[2] = {-1, -1};
    pid_t process = 0;
    int error =
        open_pipe(questions) && open_pipe(answers) && fcntl(questions[1], F_SETFL, O_NONBLOCK) == 0
            ? spawn_shell(command, questions[0], answers[1], &process)
            : errno;
    close(questions[0]);
    close(answers[1]);
    *child = (Subprocess){process, process, questions[1], answers[0]};
    if (error != 0) {
        close(child->input);
        close(child->output);
    }
    return error;
}

bool host_send_to_child(const Subprocess *child, const char *bytes, size_t length) {
    return write(child->input, bytes, length) >= 0 || errno != EAGAIN;
}

/* Leaves the process unreaped, so that its number still names its group. */
bool host_child_has_ended(const Subprocess *child, Text *how) {
    siginfo_t ending = {0};
    if (waitid(P_PID, (id_t)child->process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ending.si_pid == 0)
        return false;
    if (ending.si_code == CLD_EXITED)
        text_printf(how, "exited with status %d", ending.si_status);
    else
        text_printf(how, "died of signal %d (%s)", ending.si_status, strsignal(ending.si_status));
    return true;
}

void host_end_child(const Subprocess *child) {
    kill(-(pid_t)child->group, SIGKILL);
    waitpid((pid_t)child->process, NULL, 0);
}
