#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "frame/documents.h"
#include "frame/help.h"
#include "frame/host.h"
#include "frame/interrupt.h"
#include "frame/output.h"
#include "frame/report.h"
#include "frame/shared_options.h"

static void run_without_command(Arguments operands) {
    bool wants_help = operands.count > 0 && strcmp(operands.values[0], "help") == 0;
    const char *name = operands.count > wants_help ? operands.values[wants_help] : NULL;
    if (name && wants_help && command_named(all_commands, name))
        print_command_help(command_named(all_commands, name));
    else if (name && wants_help && strcmp(name, "man") == 0)
        print_manual(all_commands);
    else if (name)
        fail(EXIT_BAD_INPUT, "unknown command '%s'; 'outflank --help' lists them", name);
    else if (wants_help || shared.help)
        print_overview(all_commands);
    else
        fail(EXIT_BAD_INPUT, "no command given; 'outflank --help' lists them");
}

static void run(Arguments arguments) {
    const Command *command = find_command(all_commands, arguments);
    if (!parse_arguments(command, &arguments))
        return;
    if (shared.version)
        printf("outflank %s\n", outflank_version());
    else if (!command->name)
        run_without_command(arguments);
    else if (shared.help)
        print_command_help(command);
    else
        command->run((Arguments){arguments.count - 1, arguments.values + 1});
}

int main(int argc, char **argv) {
    host_begin();
    documents_begin();
    interrupt_install();
    run((Arguments){argc - 1, argv + 1});
    output_flush();
    return final_exit_code();
}
