/* How the program ends. Safe from any thread. */
#ifndef OUTFLANK_CLI_EXIT_H
#define OUTFLANK_CLI_EXIT_H

typedef enum ExitCode {
    EXIT_DONE = 0,
    EXIT_DISAGREED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_STOPPED = 3,
    EXIT_SYSTEM = 4
} ExitCode;

/* Notes that a code applies. Of several, the program ends with 4, then 1, 2, 3. */
void note_exit(ExitCode code);
ExitCode final_exit_code(void);

/* Returns a fresh allocation, or ends the program with EXIT_SYSTEM if it is null. */
void *must_have(void *allocation) __attribute__((returns_nonnull));

#endif
