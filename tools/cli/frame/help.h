/* --help and the man page, made from the tables of commands and options. */
#ifndef OUTFLANK_CLI_HELP_H
#define OUTFLANK_CLI_HELP_H

#include "frame/arguments.h"

/* A list of commands ends with null. */
void print_overview(const char *program, const Command *const *commands);
void print_manual(const Command *const *commands);

void print_command_help(const char *program, const Command *command);

#endif
