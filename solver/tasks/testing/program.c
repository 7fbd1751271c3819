#include "tasks/testing/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "solver/solver.h"

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { POLL_MILLISECONDS = 50, EXIT_MILLISECONDS = 1000 };

static const double tick_seconds = 0.1;

bool program_check(Program *program, outflank_status status) {
    if (program->status == OUTFLANK_OK)
        program->status = status;
    return program->status == OUTFLANK_OK;
}

bool program_tick(Program *program, double waited) {
    double now = clock_seconds();
    if (program->options.progress && now >= program->last_tick + tick_seconds) {
        program->last_tick = now;
        program->progress.seconds = now - program->began;
        program->progress.waited = waited;
        program->options.progress(&program->progress, program->options.user);
    }
    return program_check(program,
                         solver_cancelled(program->solver) ? OUTFLANK_STOPPED : OUTFLANK_OK);
}

bool program_blame(Program *program, const char *format, ...) {
    char what[sizeof program->trouble - QUESTION_SIZE - sizeof " when asked ''"];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    snprintf(program->trouble, sizeof program->trouble, "%s when asked '%s'", what,
             program->question);
    return false;
}

bool program_blame_line(Program *program, const char *line, const char *expected) {
    return program_blame(program, "printed '%.*s' instead of %s", LONGEST_QUOTE, line, expected);
}

bool program_blame_wavering(Program *program, const char *first, const char *second) {
    return program_blame(
        program, "answered first %s and then %s (it must print exactly one line a question)", first,
        second);
}

static bool blame_ending(Program *program) {
    const outflank_client *client = &program->options.client;
    char how[OUTFLANK_ENDING_SIZE] = "closed its output";
    double until = clock_seconds() + EXIT_MILLISECONDS / 1000.0;
    while (!client->has_ended(client->user, how) && clock_seconds() < until)
        clock_sleep(0.002);
    return program_blame(program, "%s", how);
}

void program_stop(Program *program, bool gently) {
    const outflank_client *client = &program->options.client;
    if (program->running)
        client->stop(client->user, gently ? EXIT_MILLISECONDS : 0);
    program->running = false;
    program->answers_since_start = 0;
    program->unread[program->unread_length = 0] = '\0';
}

bool program_begin(Program *program, const char *question, double patience) {
    const outflank_client *client = &program->options.client;
    snprintf(program->question, sizeof program->question, "%s", question);
    program->trouble[0] = '\0';
    program->timed_out = false;
    program->seconds = 0;
    program->patience = patience;
    if (!program_tick(program, 0))
        return false;
    program->running = program->running || client->start(client->user);
    program->asked_at = clock_seconds();
    return program->running || program_check(program, OUTFLANK_ERROR_IO);
}

/* A program that is gone shows that, and its last words, to the read. */
bool program_send(Program *program, const char *format, ...) {
    const outflank_client *client = &program->options.client;
    char text[4 * QUESTION_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return client->send(client->user, text, strlen(text)) ||
           program_blame(program, "does not read its input");
}

static void drop_unread(Program *program, size_t length) {
    program->unread_length -= length;
    memmove(program->unread, program->unread + length, program->unread_length + 1);
}

/* Adds what arrives within a moment to `unread`. False if the output is closed. */
static bool receive(Program *program) {
    const outflank_client *client = &program->options.client;
    char *end = program->unread + program->unread_length;
    ptrdiff_t got = client->receive(client->user, end, LONGEST_LINE - program->unread_length,
                                    POLL_MILLISECONDS);
    if (got < 0)
        return false;
    for (ptrdiff_t i = 0; i < got; i++)
        end[i] = (char)(end[i] ? end[i] : '?');
    program->unread[program->unread_length += (size_t)got] = '\0';
    if (strncmp(program->unread, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        drop_unread(program, strlen(BYTE_ORDER_MARK));
    drop_unread(program, strspn(program->unread, BLANKS));
    return true;
}

bool program_read(Program *program, char line[LONGEST_LINE + 1]) {
    while (!strchr(program->unread, '\n') && program->unread_length < LONGEST_LINE) {
        double waited = clock_seconds() - program->asked_at;
        bool open = receive(program);
        if (!program_tick(program, waited))
            return false;
        if (!open && program->unread_length == 0)
            return blame_ending(program);
        if (!open)
            break;
        program->timed_out = waited > program->patience;
        if (program->timed_out)
            return program_blame(program,
                                 "gave no answer within %.3g s (it must end each with a newline "
                                 "and flush it; a timeout can allow longer)",
                                 program->patience);
    }
    size_t length = strcspn(program->unread, "\n");
    memcpy(line, program->unread, length);
    drop_unread(program, length + strspn(program->unread + length, BLANKS));
    while (strchr(BLANKS, line[length - 1]))
        length--;
    line[length] = '\0';
    return true;
}

bool program_read_only_line(Program *program, char line[LONGEST_LINE + 1], const char *expected) {
    if (!program_read(program, line))
        return false;
    if (strlen(line) == LONGEST_LINE)
        return program_blame_line(program, line, expected);
    return program->unread_length == 0 ||
           program_blame(program, "printed '%.*s' and then '%.*s' instead of %s", LONGEST_QUOTE,
                         line, min_int((int)strcspn(program->unread, "\r\n"), LONGEST_QUOTE),
                         program->unread, expected);
}

void program_answered(Program *program) {
    program->seconds = clock_seconds() - program->asked_at;
    program->answers_since_start++;
    program->progress.answers++;
}
