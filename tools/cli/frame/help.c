#include "frame/help.h"

#include <stdio.h>
#include <string.h>

#include "frame/shared_options.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80 };

const char *exit_meaning(ExitCode code) {
    static const char *const meanings[] = {
        [EXIT_DONE] = "All done, and every known answer matched",
        [EXIT_DISAGREED] = "A known answer, a certificate or the program under test disagreed",
        [EXIT_BAD_INPUT] = "Bad usage or bad input",
        [EXIT_STOPPED] = "Stopped before the proof was complete",
        [EXIT_SYSTEM] = "The system failed: memory, a full disk, a failed write"};
    return meanings[code];
}

bool is_overridden(const Command *command, const Option *option) {
    return find_option(command, option->name, strlen(option->name)) != option;
}

/* Finishes a line that has reached `column`, wrapping the words under HELP_COLUMN. */
static void print_wrapped(int column, const char *words) {
    bool line_is_full = column > HELP_COLUMN - 2;
    while (*words) {
        int length = (int)strcspn(words, " ");
        if (line_is_full || column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
            line_is_full = false;
        }
        column +=
            printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, words);
        words += length + (words[length] == ' ');
    }
    putchar('\n');
}

/* A long list breaks after a bar. Returns the column that it reaches. */
static int print_choices(int column, const char *choices) {
    for (int indent = column; *choices;) {
        int length = (int)strcspn(choices, "|");
        length += choices[length] == '|';
        if (column + length > LINE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%.*s", length, choices);
        choices += length;
    }
    return column;
}

static void print_options(const Command *command) {
    for (int index = 0; option_table(command, index); index++) {
        const Option *table = option_table(command, index);
        if (index == 0 || table == shared_options)
            puts(table == shared_options ? "\nShared options:" : "\nOptions:");
        for (const Option *option = table; option->name; option++) {
            if (is_overridden(command, option))
                continue;
            int column = printf("  --%s", option->name);
            if (option->value_name)
                column = print_choices(column + printf(" "), option->value_name);
            print_wrapped(column, option->help);
        }
    }
}

void print_overview(const Command *const *commands) {
    puts("Usage: outflank COMMAND [OPTION...] [ARGUMENT...]\n\n"
         "Outflank solves Othello endgames exactly. 'outflank COMMAND --help' says more.\n\n"
         "Commands:");
    for (; *commands; commands++)
        print_wrapped(printf("  %s", (*commands)->name), (*commands)->summary);
    print_options(&(Command){0});
    puts("\nExit status (when several apply: 4, then 1, 2, 3):");
    for (int code = EXIT_DONE; code <= EXIT_SYSTEM; code++)
        print_wrapped(printf("  %d", code), exit_meaning(code));
}

void print_command_help(const Command *command) {
    printf("Usage: outflank%c%s [OPTION...]%s%s\n\n%s.\n", command_separator(command),
           command->name, command->operands ? " " : "", command->operands ? command->operands : "",
           command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    print_options(command);
}
