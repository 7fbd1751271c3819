#ifndef OUTFLANK_CLI_COMMANDS_H
#define OUTFLANK_CLI_COMMANDS_H

#include "frame/arguments.h"

/* Each is defined in a file of its own. */
extern const Command solve_command, estimate_command, bench_command, perft_command, test_command,
    info_command, verify_command, proofs_command, analyze_command, puzzles_command, show_command,
    convert_command, generate_command, engine_command;

/* In the order of --help, and then null. */
extern const Command *const all_commands[];

#endif
