/* Commands, and the splitting of a command line into options and operands. */
#ifndef OUTFLANK_CLI_ARGUMENTS_H
#define OUTFLANK_CLI_ARGUMENTS_H

#include <stddef.h>

#include "frame/option.h"

enum { MAX_OPTION_TABLES = 12 };

typedef struct Command {
    const char *name;
    bool standalone;      /* a program of its own, outflank-NAME */
    const char *operands; /* for the usage line, such as "INPUT..."; may be null */
    const char *summary;  /* one line, without a full stop */
    const char *details;  /* more for --help, in lines of at most 80 columns; may be null */

    /* shared_options follows these. The first row with a name wins, so a command can give a shared
     * option a meaning of its own. */
    const Option *options[MAX_OPTION_TABLES];

    /* Gets the operands after the command's name. It reports failure through report.h. */
    void (*run)(Arguments operands);

    /* In place of `options` and `run`: the program that has it, such as outflank-train. */
    const char *program;
} Command;

/* The command's tables from 0 on, then shared_options, then null. */
const Option *option_table(const Command *command, int index);

const Option *find_option(const Command *command, const char *name, size_t length);

/* `commands` ends with null, which is also the answer for an unknown name. */
const Command *command_named(const Command *const *commands, const char *name);

/* The command that the arguments name. Failing that, one with no name and only the shared options,
 * so that --help and --version are read as usual. */
const Command *find_command(const Command *const *commands, Arguments arguments);

/* Applies the options and leaves the operands in `arguments`. Reports what it refuses. */
bool parse_arguments(const Command *command, Arguments *arguments);

/* An option that would be ignored is refused. These ask about the parsed command line, name options
 * without their dashes, and report what they refuse. */
bool option_given(const char *name);

/* A job of a command declares what it heeds, and any other option that was given is refused:
 *
 *     heeds_only("--predict", "predict window wld", input_options, weights_options)
 *
 * The first argument names the job in the message. The second lists single options, and whole
 * tables may follow. The shared options are always allowed. */
#define heeds_only(...) heeds_only_these(__VA_ARGS__, (const Option *)NULL)
bool heeds_only_these(const char *job, const char *names, ...);

/* For options that mean something only with, or only without, another. */
bool option_needs(const char *name, const char *other);
bool options_exclude(const char *name, const char *other);

/* Refuses any option of the table, as needing `what`: "games to read". */
bool options_need(const Option *table, const char *what);

/* For a command that takes no more operands: fails and returns true if there are any. */
bool refuse_operands(Arguments operands);

#endif
