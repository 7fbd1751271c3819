/* The man page, from the same tables as --help. */
#include <stdio.h>

#include "frame/help.h"
#include "frame/shared_options.h"

/* Keeps roff from reading anything in the text as a request. */
static void print_roff(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '|') /* a long list of choices may break here */
            fputs("|\\:", stdout);
        else
            printf("%c%s", *text, *text == '\n' ? "\\&" : "");
    }
    fputs(after, stdout);
}

static void print_table(const Command *command, const Option *table) {
    for (const Option *option = table; option->name; option++) {
        if (is_overridden(command, option))
            continue;
        print_roff(".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->value_name)
            print_roff(" \\fI", option->value_name, "\\fR");
        print_roff("\n", option->help, ".\n");
    }
}

static void print_command(const Command *command) {
    print_roff(".SS ", command->name, " ");
    print_roff("", command->operands ? command->operands : "", "\n");
    print_roff("", command->summary, ".\n");
    if (command->details)
        print_roff(".PP\n", command->details, "\n");
    for (int index = 0; option_table(command, index) != shared_options; index++)
        print_table(command, option_table(command, index));
}

void print_manual(const Command *const *commands) {
    printf(".TH OUTFLANK 1 \"\" \"Outflank %s\"\n.nh\n.ad l\n", outflank_version());
    puts(
        ".SH NAME\noutflank \\- exact Othello endgame solver\n"
        ".SH SYNOPSIS\n\\fBoutflank\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fIARGUMENT\\fR...]\n"
        ".SH DESCRIPTION\n"
        "A position is 64 squares from a1 to h8, row by row (X black, O white, \\- empty), a "
        "space\n"
        "and the side to move. A move is a1 to h8, or pass. Options may stand anywhere, as\n"
        "\\-\\-name value or \\-\\-name=value. Results go to standard output, and messages and\n"
        "progress to standard error.\n"
        ".SH COMMANDS");
    for (; *commands; commands++)
        print_command(*commands);
    puts(".SH SHARED OPTIONS");
    print_table(&(Command){0}, shared_options);
    puts(".SH EXIT STATUS\nWhen several apply: 4, then 1, 2, 3.");
    for (int code = EXIT_DONE; code <= EXIT_SYSTEM; code++)
        printf(".TP\n%d\n%s.\n", code, exit_meaning(code));
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.");
}
