#include "against/program.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define BLANKS " \t\r\n"

enum { LONGEST_ANSWER = 4096, LONGEST_QUOTE = 200 };

/* Enough for a slow start. */
static const double base_patience = 10;

static const double seconds_to_exit = 1;

bool program_start(Program *program, const char *command, double timeout) {
    *program = (Program){.timeout = timeout};
    int error = host_start_child(command, &program->child);
    return error == 0 || fail(EXIT_SYSTEM, "cannot start '%s': %s", command, strerror(error));
}

/* Puts how it ended into `trouble`. */
static bool await_exit(Program *program) {
    for (double until = wall_seconds() + seconds_to_exit; wall_seconds() < until;) {
        if (host_child_has_ended(&program->child, &program->trouble))
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    return false;
}

void program_stop(Program *program) {
    close(program->child.input);
    if (program->trouble.length == 0 && !interrupted())
        await_exit(program);
    host_end_child(&program->child);
    close(program->child.output);
    text_free(&program->trouble);
}

static bool holds_a_line(const char *text) {
    return strchr(text + strspn(text, BLANKS), '\n') != NULL;
}

/* Reads up to the end of a line that is not blank, and whatever came with it. */
static bool read_reply(Program *program, double start, double patience,
                       char reply[LONGEST_ANSWER + 1]) {
    /* A program that has never answered may only have forgotten to flush. */
    bool hinted = program->seconds > 0 || patience < 2 * base_patience;
    for (size_t length = 0; length < LONGEST_ANSWER && !holds_a_line(reply);) {
        double waited = wall_seconds() - start;
        if (interrupted())
            return fail(EXIT_STOPPED, "stopped while waiting for the program");
        if (waited > patience) {
            text_printf(&program->trouble,
                        "gave no answer within %.3g s (it must end each with a newline and flush "
                        "it; --timeout allows longer)",
                        patience);
            return false;
        }
        if (waited > base_patience && !hinted) {
            note("no answer yet to '%s': the program has %s, and must flush its line",
                 program->question, rough_duration(patience).text);
            hinted = true;
        }
        if (waited > 1)
            progress_show("waiting for the program: %s", duration_label(waited).text);
        if (!outflank_wait_for_input(program->child.output, 50) || interrupted())
            continue;
        ssize_t got = read(program->child.output, reply + length, LONGEST_ANSWER - length);
        if (got <= 0 && reply[strspn(reply, BLANKS)])
            return true;
        if (got <= 0) {
            if (!await_exit(program))
                text_add(&program->trouble, "closed its output");
            return false;
        }
        for (; got > 0; got--, length++)
            if (!reply[length])
                reply[length] = '?';
    }
    return true;
}

static bool parse_reply(Program *program, char *reply, const AnswerForm *form, void *answer) {
    char *first = reply + strspn(reply, BLANKS);
    bool overlong = strlen(reply) == LONGEST_ANSWER;
    for (char *end = first + strlen(first); end > first && strchr(BLANKS, end[-1]);)
        *--end = '\0';
    if (!overlong && !strchr(first, '\n') && form->parse(first, answer))
        return true;
    first[strnlen(first, LONGEST_QUOTE)] = '\0';
    text_add(&program->trouble, "printed '");
    text_add_printable(&program->trouble, first);
    text_printf(&program->trouble, "' instead of %s", form->description);
    return false;
}

bool program_ask(Program *program, const outflank_position *position, const char *suffix,
                 double work_seconds, const AnswerForm *form, void *answer) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    char line[sizeof program->question + 1];
    outflank_position_text(position, board);
    snprintf(program->question, sizeof program->question, "%s%s", board, suffix);
    int length = snprintf(line, sizeof line, "%s\n", program->question);
    double patience = program->timeout > 0 ? program->timeout : base_patience + work_seconds;
    char reply[LONGEST_ANSWER + 1] = "";
    double start = wall_seconds();
    /* A program that is gone shows that, and its last words, to the read. */
    if (!host_send_to_child(&program->child, line, (size_t)length)) {
        text_add(&program->trouble, "does not read its input");
    } else if (read_reply(program, start, patience, reply)) {
        program->seconds = wall_seconds() - start;
        if (parse_reply(program, reply, form, answer))
            return true;
    }
    if (program->trouble.length > 0)
        text_printf(&program->trouble, " when asked '%s'", program->question);
    return false;
}

void program_wavered(Program *program, const char *first, const char *second) {
    text_printf(&program->trouble,
                "answered first %s and then %s when asked '%s' (it must print exactly one line a "
                "question, and no answer may depend on earlier ones)",
                first, second, program->question);
}

void report_trouble(Text *json, const Program *program) {
    if (program->trouble.length == 0)
        return;
    fail(EXIT_DISAGREED, "the program %s", program->trouble.bytes);
    if (shared.json)
        json_text(json, "error", program->trouble.bytes);
}
