#include "frame/help.h"

#include <stdio.h>
#include <string.h>

#include "frame/shared_options.h"
#include "system/exit.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80, MAX_ROWS = 128 };

static const char *exit_meaning(ExitCode code) {
    static const char *const meanings[] = {
        [EXIT_DONE] = "All done, and every known answer matched",
        [EXIT_DISAGREED] = "A known answer, a certificate or the program under test disagreed",
        [EXIT_BAD_INPUT] = "Bad usage or bad input",
        [EXIT_STOPPED] = "Stopped before the proof was complete",
        [EXIT_SYSTEM] = "The system failed: memory, a full disk, a failed write"};
    return meanings[code];
}

typedef struct Row {
    const char *heading;
    const Option *option;
} Row;

/* Puts the row after the last one with its heading, or else at the end. */
static void insert_row(Row *rows, int count, Row row) {
    int place = count;
    for (int i = 0; i < count; i++)
        if (strcmp(rows[i].heading, row.heading) == 0)
            place = i + 1;
    memmove(rows + place + 1, rows + place, (size_t)(count - place) * sizeof row);
    rows[place] = row;
}

/* The command's options, grouped by heading, without those that an earlier row overrides. */
static int list_rows(const Command *command, Row rows[MAX_ROWS]) {
    int count = 0;
    for (int index = 0; option_table(command, index); index++) {
        const char *heading = "Options";
        for (const Option *option = option_table(command, index); option->name; option++)
            if (!option->parse)
                heading = option->help;
            else if (count < MAX_ROWS &&
                     find_option(command, option->name, strlen(option->name)) == option)
                insert_row(rows, count++, (Row){heading, option});
    }
    return count;
}

static bool starts_group(const Row *rows, int index) {
    return index == 0 || strcmp(rows[index].heading, rows[index - 1].heading) != 0;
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
    Row rows[MAX_ROWS];
    for (int i = 0, count = list_rows(command, rows); i < count; i++) {
        const Option *option = rows[i].option;
        if (starts_group(rows, i))
            printf("\n%s:\n", rows[i].heading);
        int column = printf("  --%s", option->name);
        if (option->value_name)
            column = print_choices(column + printf(" "), option->value_name);
        print_wrapped(column, option->help);
    }
}

void print_overview(const char *program, const Command *const *commands) {
    printf("Usage: %s COMMAND [OPTION...] [ARGUMENT...]\n\n"
           "Outflank solves Othello endgames exactly. 'outflank COMMAND --help' says more.\n\n"
           "Commands:\n",
           program);
    for (; *commands && !(*commands)->program; commands++)
        print_wrapped(printf("  %s", (*commands)->name), (*commands)->summary);
    print_options(&(Command){0});
    puts("\nExit status (when several apply: 4, then 1, 2, 3):");
    for (int code = EXIT_DONE; code <= EXIT_SYSTEM; code++)
        print_wrapped(printf("  %d", code), exit_meaning(code));
    if (*commands)
        printf("\nCommands for working on the solver, from %s:\n", (*commands)->program);
    for (; *commands; commands++)
        print_wrapped(printf("  %s", (*commands)->name), (*commands)->summary);
}

void print_command_help(const char *program, const Command *command) {
    printf("Usage: %s%c%s [OPTION...]%s%s\n\n%s.\n", program, command->standalone ? '-' : ' ',
           command->name, command->operands ? " " : "", command->operands ? command->operands : "",
           command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    print_options(command);
}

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

static void print_roff_option(const Option *option) {
    print_roff(".TP\n\\fB\\-\\-", option->name, "\\fR");
    if (option->value_name)
        print_roff(" \\fI", option->value_name, "\\fR");
    print_roff("\n", option->help, ".\n");
}

static void print_roff_command(const Command *command) {
    print_roff(".SS ", command->name, " ");
    print_roff("", command->operands ? command->operands : "", "\n");
    print_roff("", command->summary, ".\n");
    if (command->details)
        print_roff(".PP\n", command->details, "\n");
    if (command->program)
        print_roff("It is part of ", command->program, ", and \\-\\-help lists its options.\n");
    Row rows[MAX_ROWS];
    int count = list_rows(command, rows);
    for (int i = 0; i < count && strcmp(rows[i].heading, shared_options->help) != 0; i++) {
        if (starts_group(rows, i))
            print_roff(".PP\n", rows[i].heading, ":\n");
        print_roff_option(rows[i].option);
    }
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
        print_roff_command(*commands);
    puts(".SH SHARED OPTIONS");
    for (const Option *option = shared_options + 1; option->name; option++)
        print_roff_option(option);
    puts(".SH EXIT STATUS\nWhen several apply: 4, then 1, 2, 3.");
    for (int code = EXIT_DONE; code <= EXIT_SYSTEM; code++)
        printf(".TP\n%d\n%s.\n", code, exit_meaning(code));
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.");
}
