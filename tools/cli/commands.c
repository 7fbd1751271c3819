#include "commands.h"

const Command *const all_commands[] = {&solve_command,
                                       &estimate_command,
                                       &bench_command,
                                       &perft_command,
                                       &info_command,
                                       &verify_command,
                                       &proofs_command,
                                       &analyze_command,
                                       &puzzles_command,
                                       &show_command,
                                       &convert_command,
                                       &train_command,
                                       &generate_command,
                                       &profile_command,
                                       &tune_command,
                                       &engine_command,
                                       NULL};
