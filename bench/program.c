#include "program.h"

#include <stdio.h>

#include "frame/frame.h"
#include "frame/help.h"
#include "system/host.h"

static void run(const Command *command, Arguments arguments) {
    if (!parse_arguments(command, &arguments))
        return;
    if (shared.version)
        printf("outflank-%s %s\n", command->name, outflank_version());
    else if (shared.help)
        print_command_help("outflank", command);
    else
        command->run(arguments);
}

int program_main(const Command *command, int argc, char **argv) {
    host_begin();
    documents_begin();
    run(command, (Arguments){argc - 1, argv + 1});
    output_flush();
    return final_exit_code();
}
