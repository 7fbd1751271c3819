/* Commands, and the splitting of a command line into options and operands. */
#ifndef OUTFLANK_CLI_ARGUMENTS_H
#define OUTFLANK_CLI_ARGUMENTS_H

#include <stddef.h>

#include "frame/option.h"

typedef struct Arguments {
    int count;
    char **values;
} Arguments;

enum { MAX_OPTION_TABLES = 10 };

typedef struct Command {
    const char *name;
    bool standalone;      /* run as outflank-NAME, not as outflank NAME */
    const char *operands; /* for the usage line, such as "INPUT..."; may be null */
    const char *summary;  /* one line, without a full stop */
    const char *details;  /* more for --help, in lines of at most 80 columns; may be null */

    /* shared_options follows these. The first row with a name wins, so a command can give a shared
     * option a meaning of its own. */
    const Option *options[MAX_OPTION_TABLES];

    /* Gets the operands after the command's name. It reports failure through report.h. */
    void (*run)(Arguments operands);
} Command;

/* What stands between "outflank" and the command's name. */
static inline char command_separator(const Command *command) {
    return command->standalone ? '-' : ' ';
}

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

/* For a command that takes no more operands: fails and returns true if there are any. */
bool refuse_operands(Arguments operands);

#endif
