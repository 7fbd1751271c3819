/* The wording of questions and answers in each protocol. */
#ifndef OUTFLANK_TESTING_PROTOCOLS_H
#define OUTFLANK_TESTING_PROTOCOLS_H

#include "tasks/testing/program.h"

typedef struct Answer {
    double score; /* NAN if there is only a move */
    int move;     /* OUTFLANK_NO_MOVE if there is only a score */
} Answer;

static inline bool has_window(const outflank_question *question) {
    return question->alpha < question->beta;
}

/* An engine is not asked what its GUI would never ask. */
bool can_ask(const Program *program, const outflank_position *position);

/* Both give false with the program's `trouble` or `status` set. */
bool ask_score(Program *program, const outflank_question *question, double patience,
               Answer *answer);
bool ask_count(Program *program, const outflank_position *position, int depth, double patience,
               outflank_count *count);

/* Lets the program exit by itself, if it will. */
void take_leave(Program *program);

#endif
