/* The root driver: a state machine that says which questions come next, and takes the answers. It
 * searches nothing itself. A plain solve answers with the search (solver/solve.c), and a long one
 * with jobs (tasks/jobs/root.c):
 *
 *     driver_begin(&driver, evaluator, board, &request);
 *     while (driver_questions(&driver, questions) > 0)
 *         driver_take(&driver, &questions[0], answer(&questions[0]));
 *     result = driver_result(&driver);
 */
#ifndef OUTFLANK_DRIVER_DRIVER_H
#define OUTFLANK_DRIVER_DRIVER_H

#include "driver/iteration.h"
#include "driver/tightening.h"
#include "driver/timetable.h"

/* The principal variation, as far as it is known. */
typedef struct Line {
    uint8_t moves[OUTFLANK_MAX_PLIES];
    int length;
    Board board; /* after those moves, */
    int score;   /* and its score */
} Line;

/* It points into itself, so it must not be moved. */
typedef struct Driver {
    /* Either may be changed before the first question. */
    Policy policy;
    Timetable timetable;

    double start;    /* by clock_seconds */
    double deadline; /* 0 without a time limit */
    bool wants_line;

    Goal root;
    Goal *goals; /* those that are searched: the root, or its children */
    int goal_count;

    int period; /* an index into the timetable; past its end, it counts the later stages */
    bool stopped, contradicted;
    Bits open_ties; /* moves that may yet reach the score */
    Bits best_moves;
    Line line;

    /* Left unset until they are needed: clearing them would slow the smallest solves. */
    Goal children[MAX_MOVES];
    Tightening tightening;
} Driver;

/* Starts the clock. The timetable has only the iterations. */
void driver_begin(Driver *driver, Evaluator evaluator, Board board,
                  const outflank_request *request);

/* Lists the open questions, of which none depends on another's answer. A lone searcher should take
 * the first. Returns how many, or 0 at the end. */
int driver_questions(Driver *driver, Question questions[MAX_MOVES]);

/* Takes the answer to any one of the last list, which is then out of date. If the answer
 * contradicts a proof, the driver ends with `contradicted` set. */
void driver_take(Driver *driver, const Question *question, Answer answer);

Stage driver_stage(const Driver *driver);

/* Never negative. INFINITY without a time limit. */
double driver_seconds_left(const Driver *driver);

/* What is known so far, without the nodes and the times. */
outflank_result driver_result(const Driver *driver);

#endif
