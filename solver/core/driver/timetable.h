/* The stages of a solve, and how a time limit is shared among them. */
#ifndef OUTFLANK_DRIVER_TIMETABLE_H
#define OUTFLANK_DRIVER_TIMETABLE_H

#include <stdbool.h>

typedef enum Stage {
    /* These find the score, in the order that the timetable gives. */
    STAGE_MIDGAME,    /* an estimate, in case the solve is stopped */
    STAGE_ITERATIONS, /* the solve proper: see iteration.h */
    STAGE_TIGHTENING, /* looser bounds, in case it is stopped: see tightening.h */

    /* These follow in this order, as far as the request wants them. */
    STAGE_MOVE, /* a move for a lower bound that came without one, as an imported one may */
    STAGE_TIES, /* every move that reaches the score */
    STAGE_LINE, /* the principal variation */
    STAGE_DONE
} Stage;

typedef struct Period {
    Stage stage;
    double until; /* seconds after the start; 0 for as long as it takes */
} Period;

typedef struct Timetable {
    int count;
    Period periods[5];
    double affordable_nodes; /* about as many as fit in the time limit */
} Timetable;

/* Whether a solve of so many nodes may well be stopped: by its time limit or, if it has none, by a
 * user who will not wait for an hour. */
bool may_be_stopped(double nodes, double time_limit, int threads);

/* For a solve that should have something to show if it is stopped. */
Timetable timetable_for(double predicted_nodes, double time_limit, int threads);

#endif
