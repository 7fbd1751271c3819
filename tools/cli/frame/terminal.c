#include "frame/terminal.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "frame/host.h"
#include "frame/interrupt.h"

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

Label grouped(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Label label = {""};
    char *end = label.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return label;
}

Label abbreviated(double count) {
    static const char *const units[] = {"", " k", " M", " G", " T", " P", " E"};
    size_t unit = 0;
    for (; count >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        count /= 1000;
    Label label;
    int decimals = unit == 0 ? 0 : (count < 99.95) + (count < 9.995);
    snprintf(label.text, sizeof label.text, "%.*f%s", decimals, count, units[unit]);
    return label;
}

Label size_label(uint64_t bytes) {
    static const char *const units[] = {"", "K", "M", "G", "T"};
    size_t unit = 0;
    for (; bytes > 0 && bytes % 1024 == 0 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    Label label;
    snprintf(label.text, sizeof label.text, "%" PRIu64 "%s", bytes, units[unit]);
    return label;
}

Label duration_label(double seconds) {
    Label label;
    int whole = (int)seconds;
    if (whole < 60)
        snprintf(label.text, sizeof label.text, "%.3f s", seconds);
    else if (whole < 3600)
        snprintf(label.text, sizeof label.text, "%d:%02d.%d", whole / 60, whole % 60,
                 (int)((seconds - whole) * 10));
    else
        snprintf(label.text, sizeof label.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60,
                 whole % 60);
    return label;
}

double two_digits(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.1e", number);
    return strtod(text, NULL);
}

Label rough_duration(double seconds) {
    static const struct {
        double from, seconds;
        const char *name;
    } units[] = {{6.3e7, 31557600, "years"},
                 {172800, 86400, "days"},
                 {7200, 3600, "hours"},
                 {120, 60, "minutes"},
                 {1, 1, "s"},
                 {0, 1e-3, "ms"}};
    size_t unit = 0;
    while (unit + 1 < sizeof units / sizeof *units && seconds < units[unit].from)
        unit++;
    Label label;
    snprintf(label.text, sizeof label.text, "%g %s", two_digits(seconds / units[unit].seconds),
             units[unit].name);
    return label;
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
