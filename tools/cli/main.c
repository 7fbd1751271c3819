#include "commands.h"
#include "frame/program.h"

int main(int argc, char **argv) {
    begin_program();
    return run_program("outflank", all_commands, argc, argv);
}
