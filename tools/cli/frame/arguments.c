#include "frame/arguments.h"

#include <ctype.h>
#include <string.h>

#include "frame/shared_options.h"
#include "system/report.h"

enum { MAX_GIVEN = 128 }; /* more than any command has */

static struct {
    const Option *options[MAX_GIVEN];
    int count;
} given;

const Option *option_table(const Command *command, int index) {
    int own = 0;
    while (own < MAX_OPTION_TABLES && command->options[own])
        own++;
    if (index < own)
        return command->options[index];
    return index == own ? shared_options : NULL;
}

const Option *find_option(const Command *command, const char *name, size_t length) {
    for (int table = 0; option_table(command, table); table++)
        for (const Option *option = option_table(command, table); option->name; option++)
            if (option->parse && strlen(option->name) == length &&
                strncmp(option->name, name, length) == 0)
                return option;
    return NULL;
}

static const Option *option_in(const Command *command, const char *argument) {
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    if (strncmp(argument, "--", 2) != 0)
        return NULL;
    return find_option(command, argument + 2, strcspn(argument + 2, "="));
}

/* A position usually starts with dashes too. Only a long argument is tested for being one, since a
 * short one such as -x would pass for the start of a position. */
static bool looks_like_option(const char *argument) {
    return argument[0] == '-' && argument[1] && !isdigit((unsigned char)argument[1]) &&
           !(strlen(argument) > 8 && outflank_is_literal(argument));
}

/* The index of the first argument that is neither an option nor an option's value; -1 if none. */
static int first_operand(const Command *command, Arguments arguments) {
    for (int i = 0; i < arguments.count; i++) {
        const char *argument = arguments.values[i];
        const Option *option = option_in(command, argument);
        if (option)
            i += option->value_name && !strchr(argument, '=');
        else if (!looks_like_option(argument))
            return i;
    }
    return -1;
}

const Command *command_named(const Command *const *commands, const char *name) {
    for (; *commands; commands++)
        if (strcmp((*commands)->name, name) == 0)
            return *commands;
    return NULL;
}

/* Options may come before the command, and only the command knows which of them take a value. */
const Command *find_command(const Command *const *commands, Arguments arguments) {
    static const Command no_command = {0};
    for (int i = 0; i < arguments.count; i++) {
        const Command *command = command_named(commands, arguments.values[i]);
        if (command && first_operand(command, arguments) == i)
            return command;
    }
    return &no_command;
}

static bool refuse_option(const Command *command, const char *argument) {
    return fail(EXIT_BAD_INPUT, "unknown option '%s'; see 'outflank%c%s%s--help'", argument,
                command->standalone ? '-' : ' ', command->name ? command->name : "",
                command->name ? " " : "");
}

/* Moves *index on if the value is the next argument. */
static bool apply_option(const Option *option, Arguments arguments, int *index) {
    if (!option_given(option->name) && given.count < MAX_GIVEN)
        given.options[given.count++] = option;
    const char *equals = strchr(arguments.values[*index], '=');
    if (equals && !option->value_name)
        return fail(EXIT_BAD_INPUT, "--%s takes no value", option->name);
    if (equals || !option->value_name)
        return option->parse(option, equals ? equals + 1 : "");
    if (++*index == arguments.count)
        return fail(EXIT_BAD_INPUT, "--%s needs a value: %s", option->name, option->value_name);
    return option->parse(option, arguments.values[*index]);
}

bool parse_arguments(const Command *command, Arguments *arguments) {
    int operands = 0;
    bool options_ended = false;
    given.count = 0;
    for (int i = 0; i < arguments->count; i++) {
        char *argument = arguments->values[i];
        const Option *option = options_ended ? NULL : option_in(command, argument);
        if (option) {
            if (!apply_option(option, *arguments, &i))
                return false;
        } else if (!options_ended && strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (options_ended || !looks_like_option(argument)) {
            arguments->values[operands++] = argument;
        } else if (command->name || operands == 0) { /* else the unknown command is the fault */
            return refuse_option(command, argument);
        }
    }
    arguments->count = operands;
    return true;
}

bool option_given(const char *name) {
    for (int i = 0; i < given.count; i++)
        if (strcmp(given.options[i]->name, name) == 0)
            return true;
    return false;
}

static bool is_listed(const char *name, const char *names) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (strlen(name) == length && strncmp(name, names, length) == 0)
            return true;
    }
    return false;
}

static bool is_in_table(const Option *option, const Option *table) {
    while (table->name && table != option)
        table++;
    return table == option;
}

bool heeds_only_these(const char *job, const char *names, ...) {
    for (int i = 0; i < given.count; i++) {
        const Option *option = given.options[i];
        bool heeded = is_listed(option->name, names) || is_in_table(option, shared_options);
        va_list tables;
        va_start(tables, names);
        for (const Option *table; !heeded && (table = va_arg(tables, const Option *));)
            heeded = is_in_table(option, table);
        va_end(tables);
        if (!heeded)
            return fail(EXIT_BAD_INPUT, "%s cannot be used with --%s", job, option->name);
    }
    return true;
}

bool option_needs(const char *name, const char *other) {
    return !option_given(name) || option_given(other) ||
           fail(EXIT_BAD_INPUT, "--%s needs --%s", name, other);
}

bool options_exclude(const char *name, const char *other) {
    return !option_given(name) || !option_given(other) ||
           fail(EXIT_BAD_INPUT, "--%s and --%s exclude each other", name, other);
}

bool options_need(const Option *table, const char *what) {
    for (int i = 0; i < given.count; i++)
        if (is_in_table(given.options[i], table))
            return fail(EXIT_BAD_INPUT, "--%s needs %s", given.options[i]->name, what);
    return true;
}

bool refuse_operands(Arguments operands) {
    if (operands.count > 0)
        fail(EXIT_BAD_INPUT, "unexpected argument '%s'", operands.values[0]);
    return operands.count > 0;
}
