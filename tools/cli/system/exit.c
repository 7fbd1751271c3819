#include "system/exit.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_uint noted_codes;

void note_exit(ExitCode code) {
    atomic_fetch_or(&noted_codes, 1U << code);
}

ExitCode final_exit_code(void) {
    static const ExitCode priority[] = {EXIT_SYSTEM, EXIT_DISAGREED, EXIT_BAD_INPUT, EXIT_STOPPED};
    for (size_t i = 0; i < sizeof priority / sizeof *priority; i++)
        if (atomic_load(&noted_codes) & 1U << priority[i])
            return priority[i];
    return EXIT_DONE;
}

void *must_have(void *allocation) {
    if (!allocation) {
        fputs("outflank: out of memory\n", stderr);
        _exit(EXIT_SYSTEM);
    }
    return allocation;
}
