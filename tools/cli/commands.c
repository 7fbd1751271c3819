#include "commands.h"

static const Command train_command = {
    .name = "train", .summary = "Make the move-ordering weights", .program = "outflank-train"};
static const Command profile_command = {.name = "profile",
                                        .summary = "Show where the nodes and the time go",
                                        .program = "outflank-train"};
static const Command tune_command = {.name = "tune",
                                     .summary = "Look for quicker settings of the search",
                                     .program = "outflank-train"};

const Command *const all_commands[] = {&solve_command,    &estimate_command, &bench_command,
                                       &perft_command,    &test_command,     &info_command,
                                       &verify_command,   &proofs_command,   &analyze_command,
                                       &puzzles_command,  &show_command,     &convert_command,
                                       &generate_command, &engine_command,   &train_command,
                                       &profile_command,  &tune_command,     NULL};
