#include "against/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc has it */

#define BLANKS " \t\r\n"

enum { LONGEST_ANSWER = 4096, LONGEST_QUOTE = 200 };

/* Enough for a slow start. */
static const double base_patience = 10;

static const double seconds_to_exit = 1;

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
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

bool program_start(Program *program, const char *command, double timeout) {
    int questions[2] = {-1, -1};
    int answers[2] = {-1, -1};
    *program = (Program){.timeout = timeout};
    int error =
        open_pipe(questions) && open_pipe(answers) && fcntl(questions[1], F_SETFL, O_NONBLOCK) == 0
            ? spawn_shell(command, questions[0], answers[1], &program->process)
            : errno;
    close(questions[0]);
    close(answers[1]);
    program->to_program = questions[1];
    program->from_program = answers[0];
    if (error == 0)
        return true;
    close(program->to_program);
    close(program->from_program);
    return fail(EXIT_SYSTEM, "cannot start '%s': %s", command, strerror(error));
}

/* Leaves the process unreaped, so that its number still names its group. */
static bool await_exit(const Program *program, siginfo_t *ending) {
    for (double until = wall_seconds() + seconds_to_exit; wall_seconds() < until;
         poll(NULL, 0, 2)) {
        ending->si_pid = 0;
        if (waitid(P_PID, (id_t)program->process, ending, WEXITED | WNOHANG | WNOWAIT) != 0)
            return false;
        if (ending->si_pid != 0)
            return true;
    }
    return false;
}

void program_stop(Program *program) {
    close(program->to_program);
    siginfo_t ending;
    if (program->trouble.length == 0 && !interrupted())
        await_exit(program, &ending);
    kill(-program->process, SIGKILL);
    waitpid(program->process, NULL, 0);
    close(program->from_program);
    text_free(&program->trouble);
}

static void describe_ending(Program *program) {
    siginfo_t ending;
    if (!await_exit(program, &ending))
        text_add(&program->trouble, "closed its output");
    else if (ending.si_code == CLD_EXITED)
        text_printf(&program->trouble, "exited with status %d", ending.si_status);
    else
        text_printf(&program->trouble, "died of signal %d (%s)", ending.si_status,
                    strsignal(ending.si_status));
}

static bool readable(const Program *program, int milliseconds) {
    struct pollfd source = {.fd = program->from_program, .events = POLLIN};
    return poll(&source, 1, milliseconds) > 0;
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
        if (!readable(program, 50))
            continue;
        ssize_t got = read(program->from_program, reply + length, LONGEST_ANSWER - length);
        if (got <= 0 && reply[strspn(reply, BLANKS)])
            return true;
        if (got <= 0) {
            describe_ending(program);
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
    if (write(program->to_program, line, (size_t)length) < 0 && errno == EAGAIN) {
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
