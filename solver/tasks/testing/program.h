/* The program under test: starting it, and exchanging lines with it. */
#ifndef OUTFLANK_TESTING_PROGRAM_H
#define OUTFLANK_TESTING_PROGRAM_H

#include "outflank/testing.h"

enum { LONGEST_LINE = 4096, LONGEST_QUOTE = 200, QUESTION_SIZE = 96 };

typedef struct Program {
    outflank_solver *solver; /* whose cancel ends a wait */
    outflank_test_options options;
    outflank_status status; /* the first failure on our own side, which ends the call */
    outflank_test_progress progress;
    double began, last_tick;

    bool running;
    uint64_t answers_since_start;
    char unread[LONGEST_LINE + 1];
    size_t unread_length;

    char question[QUESTION_SIZE]; /* the last one, as messages quote it */
    double asked_at, patience;
    double seconds;                      /* that its answer took */
    bool timed_out;                      /* it took more than the patience */
    char trouble[OUTFLANK_TROUBLE_SIZE]; /* what it did instead of answering; else empty */
} Program;

/* Each of these gives false with `trouble` or `status` set. */

/* Starts the program if need be, and the clock for the answer to `question`. */
bool program_begin(Program *program, const char *question, double patience);
bool program_send(Program *program, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The next line that is not blank, without the blanks round it. */
bool program_read(Program *program, char line[LONGEST_LINE + 1]);

/* The same, for a protocol of one line a question: any more output is trouble. */
bool program_read_only_line(Program *program, char line[LONGEST_LINE + 1], const char *expected);

/* Sets `trouble`, and names the question in it. */
bool program_blame(Program *program, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool program_blame_line(Program *program, const char *line, const char *expected);
bool program_blame_wavering(Program *program, const char *first, const char *second);

/* Keeps the first status that is not OUTFLANK_OK. */
bool program_check(Program *program, outflank_status status);

/* Reports progress if that is due, and notices a cancel. */
bool program_tick(Program *program, double waited);

/* Stops the clock for the answer. */
void program_answered(Program *program);

/* The next question then goes to a fresh program. */
void program_stop(Program *program, bool gently);

#endif
