/* The inside of an outflank_tester, and the trial of one question. */
#ifndef OUTFLANK_TESTING_TESTER_H
#define OUTFLANK_TESTING_TESTER_H

#include "tasks/testing/pace.h"
#include "tasks/testing/protocols.h"

/* One question, put to both solvers. */
typedef struct Trial {
    outflank_question question;
    int best_move;
    int size;       /* in the suite; see pace.h */
    uint64_t nodes; /* ours */
    Answer answer;
} Trial;

typedef struct Trials {
    Trial *at;
    size_t length, capacity;
} Trials;

typedef enum Outcome {
    RIGHT,
    WRONG_SCORE,
    WRONG_MOVE,
    MISBEHAVED, /* the program has `trouble` */
    UNDECIDED   /* no time was left for the answer, or the program has a `status` */
} Outcome;

struct outflank_tester {
    Program program;
    Pace pace;
    double deadline; /* on the clock */
    Trials history;  /* what the running program has been asked */

    int next_stage;
    int largest_size; /* that the suite may still ask */
    bool failed;      /* in an earlier stage */

    /* The verdict of the present call, and what it points to. */
    outflank_test_verdict verdict;
    outflank_fault fault;
    char error[OUTFLANK_TROUBLE_SIZE];
    outflank_question *sequence;
    outflank_timing timings[65];
};

static inline bool is_wrong(Outcome outcome) {
    return outcome == WRONG_SCORE || outcome == WRONG_MOVE;
}

/* Whether there is time left, and nothing has failed on our side. */
bool can_go_on(const outflank_tester *tester);

/* Outflank's own answer. False if the tester cannot go on. */
bool solve_exactly(outflank_tester *tester, const outflank_position *position, uint32_t flags,
                   outflank_result *result);

/* Fills in our side of a trial. Unless `seconds` is null, from an empty table and timed. */
bool prepare_trial(outflank_tester *tester, Trial *trial, double *seconds);

/* How long to wait for an answer, given the options and the time left. */
Patience allowed_patience(const outflank_tester *tester, Patience patience);

/* Asks a prepared trial, and judges the answer. A program that gives none is stopped. */
Outcome run_trial(outflank_tester *tester, Trial *trial);

/* Stops the program, so that the next question goes to a fresh one. */
void restart_program(outflank_tester *tester);

/* These fill the verdict. */
void add_timing(outflank_tester *tester, const Trial *trial, double our_seconds);
void report_trouble(outflank_tester *tester);

#endif
