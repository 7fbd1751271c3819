#include "frame/program.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "frame/documents.h"
#include "frame/help.h"
#include "frame/shared_options.h"
#include "system/host.h"
#include "system/interrupt.h"
#include "system/report.h"

void begin_program(void) {
    host_begin();
    documents_begin();
    interrupt_install();
}

/* Finds a command of another program. Its options are unknown here, so an option's value cannot be
 * told from an operand, and any argument that names the command counts. */
static const Command *mentioned_elsewhere(const Command *const *commands, Arguments arguments) {
    for (int i = 0; i < arguments.count; i++) {
        const Command *command = command_named(commands, arguments.values[i]);
        if (command && command->program)
            return command;
    }
    return NULL;
}

static void hand_over(const Command *command, char **argv) {
    int error = host_become(command->program, argv);
    if (error == ENOENT)
        fail(EXIT_SYSTEM,
             "'%s' needs the program %s, which is neither beside this one nor on the PATH",
             command->name, command->program);
    else
        fail(EXIT_SYSTEM, "cannot run %s: %s", command->program, strerror(error));
}

static void run_without_command(const char *program, const Command *const *commands,
                                Arguments operands) {
    bool wants_help = operands.count > 0 && strcmp(operands.values[0], "help") == 0;
    const char *name = operands.count > wants_help ? operands.values[wants_help] : NULL;
    if (name && wants_help && command_named(commands, name))
        print_command_help(program, command_named(commands, name));
    else if (name && wants_help && strcmp(name, "man") == 0)
        print_manual(commands);
    else if (name)
        fail(EXIT_BAD_INPUT, "unknown command '%s'; '%s --help' lists them", name, program);
    else if ((wants_help || shared.help) && !commands[1])
        print_command_help(program, commands[0]);
    else if (wants_help || shared.help)
        print_overview(program, commands);
    else
        fail(EXIT_BAD_INPUT, "no command given; '%s --help' lists them", program);
}

static void run(const char *program, const Command *const *commands, const Command *command,
                Arguments arguments) {
    if (!parse_arguments(command, &arguments))
        return;
    if (shared.version && command->standalone)
        printf("%s-%s %s\n", program, command->name, outflank_version());
    else if (shared.version)
        printf("%s %s\n", program, outflank_version());
    else if (!command->name)
        run_without_command(program, commands, arguments);
    else if (shared.help)
        print_command_help(program, command);
    else if (command->standalone)
        command->run(arguments);
    else /* the first operand is its name */
        command->run((Arguments){arguments.count - 1, arguments.values + 1});
}

int run_program(const char *name, const Command *const *commands, int argc, char **argv) {
    Arguments arguments = {argc - 1, argv + 1};
    const Command *command = find_command(commands, arguments);
    const Command *elsewhere = command->run ? NULL : mentioned_elsewhere(commands, arguments);
    if (elsewhere)
        hand_over(elsewhere, argv);
    else
        run(name, commands, command, arguments);
    output_flush();
    return final_exit_code();
}

int run_standalone(const Command *command, int argc, char **argv) {
    host_begin();
    documents_begin();
    run("outflank", NULL, command, (Arguments){argc - 1, argv + 1});
    output_flush();
    return final_exit_code();
}
