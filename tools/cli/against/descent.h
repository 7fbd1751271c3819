/* Finding the smallest position that another solver gets wrong, and its likely mistake there. */
#ifndef OUTFLANK_CLI_AGAINST_DESCENT_H
#define OUTFLANK_CLI_AGAINST_DESCENT_H

#include "against/program.h"
#include "against/trail.h"

/* One position, put to both solvers. */
typedef struct Trial {
    outflank_position position;
    int score;
    uint64_t nodes; /* ours, which set how long the program may take */
    double answered;
} Trial;

/* A position that the program gets wrong, though it gets every child right. */
typedef struct WrongScore {
    Trial trial;
    Trail trail;
    int move_scores[OUTFLANK_PASS + 1]; /* OUTFLANK_NO_SCORE where there is no such move */
    bool right_in_other_colours;
} WrongScore;

typedef struct Mistake {
    const char *name; /* for programs */
    const char *words;
} Mistake;

/* These three return false on an interrupt, a failure of ours, or the program's `trouble`. */
bool solve_exactly(outflank_solver *solver, const outflank_position *position, uint32_t flags,
                   outflank_result *result);
bool ask_score(Program *program, Trial *trial);
bool descend(outflank_solver *solver, Program *program, Trial wrong, WrongScore *fault);

Label answer_label(double answered);

/* mistake.c */
Mistake likely_mistake(const WrongScore *fault);

#endif
