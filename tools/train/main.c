/* outflank-train: the commands that improve the solver. `outflank` runs it for them. */
#include "frame/program.h"

extern const Command train_command, profile_command, tune_command;

int main(int argc, char **argv) {
    static const Command *const commands[] = {&train_command, &profile_command, &tune_command,
                                              NULL};
    begin_program();
    return run_program("outflank-train", commands, argc, argv);
}
