#include "system/terminal.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system/host.h"
#include "system/interrupt.h"

static struct {
    pthread_once_t examined;
    bool colour;
    bool progress;

    pthread_mutex_t lock; /* guards the screen and all below */
    bool progress_visible;
    double progress_time;
} terminal = {.examined = PTHREAD_ONCE_INIT, .lock = PTHREAD_MUTEX_INITIALIZER};

static void examine(void) {
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    bool capable = !kind || strcmp(kind, "dumb") != 0;
    terminal.colour = capable && host_is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
    terminal.progress = capable && host_is_terminal(STDERR_FILENO);
}

void forgo_colour(void) {
    pthread_once(&terminal.examined, examine);
    terminal.colour = false;
}

bool use_colour(void) {
    pthread_once(&terminal.examined, examine);
    return terminal.colour;
}

const char *style(Style wanted) {
    static const char *const sequences[] = {
        [PLAIN] = "\033[0m", [BOLD] = "\033[1m",   [DIM] = "\033[2m",
        [RED] = "\033[31m",  [GREEN] = "\033[32m", [YELLOW] = "\033[33m"};
    return use_colour() ? sequences[wanted] : "";
}

/* A line that wraps could not be erased. */
static int progress_width(void) {
    int width = host_terminal_width();
    return (width > 0 ? width : 80) - 1;
}

void progress_show(const char *format, ...) {
    pthread_once(&terminal.examined, examine);
    if (!terminal.progress)
        return;
    pthread_mutex_lock(&terminal.lock);
    if (wall_seconds() - terminal.progress_time >= 0.09) {
        char line[256];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        fprintf(stderr, "\r%.*s\033[K", progress_width(), line);
        terminal.progress_visible = true;
        terminal.progress_time = wall_seconds();
    }
    pthread_mutex_unlock(&terminal.lock);
}

void progress_erase(void) {
    terminal_acquire();
    terminal_release();
}

void terminal_acquire(void) {
    pthread_mutex_lock(&terminal.lock);
    interrupt_mark_waiting(true);
    if (terminal.progress_visible)
        fputs("\r\033[K", stderr);
    terminal.progress_visible = false;
}

void terminal_release(void) {
    interrupt_mark_waiting(false);
    pthread_mutex_unlock(&terminal.lock);
}
