/* The program under test by `--against`, kept running and asked one line at a time. */
#ifndef OUTFLANK_CLI_AGAINST_PROGRAM_H
#define OUTFLANK_CLI_AGAINST_PROGRAM_H

#include "frame/frame.h"

typedef struct Program {
    Subprocess child;
    double timeout; /* seconds for an answer; 0: by the work that the question needs */
    char question[OUTFLANK_POSITION_TEXT_SIZE + 16]; /* the last one */
    double seconds;                                  /* that its answer took */
    Text trouble; /* what it did instead of answering; empty while all is well */
} Program;

/* What an answer looks like. */
typedef struct AnswerForm {
    const char *description;
    bool (*parse)(const char *line, void *answer); /* the line has no blanks round it */
} AnswerForm;

/* Runs the command through the shell. Reports a failure. */
bool program_start(Program *program, const char *command, double timeout);

/* Asks the position, followed by `suffix`. A slow program may need `work_seconds` for it. False on
 * an interrupt, or with `trouble` set. */
bool program_ask(Program *program, const outflank_position *position, const char *suffix,
                 double work_seconds, const AnswerForm *form, void *answer);

/* Sets `trouble` for two answers to the last question. A stray line of output, or a bug that
 * depends on earlier questions, would otherwise put the blame on an innocent position. */
void program_wavered(Program *program, const char *first, const char *second);

/* Fails with `trouble`, if there is any. Under --json it also adds the member `error`. */
void report_trouble(Text *json, const Program *program);

/* Ends the program and all that it started. */
void program_stop(Program *program);

#endif
