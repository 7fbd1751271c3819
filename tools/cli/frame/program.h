/* What main does in each program: parses the arguments, and prints help or runs a command. */
#ifndef OUTFLANK_CLI_PROGRAM_H
#define OUTFLANK_CLI_PROGRAM_H

#include "frame/arguments.h"

/* Readies the standard streams, the handling of signals, and JSON. */
void begin_program(void);

/* Runs the command that main's arguments name, or prints help, and gives the exit status.
 * `commands` ends with null, and those of other programs come last. */
int run_program(const char *name, const Command *const *commands, int argc, char **argv);

/* The whole of main for a program that is one standalone command. A signal simply ends it. */
int run_standalone(const Command *command, int argc, char **argv);

#endif
