#include "driver/timetable.h"

#include <math.h>

#define NODES_A_SECOND 25e6 /* on one thread */
#define PATIENCE_SECONDS 3600

/* Predictions are loose. A solve is safe if it fits its time this many times over, and hopeless if
 * it needs that many times as much. */
#define SAFE_FACTOR 3
#define HOPELESS_FACTOR 6

/* The part of the time limit that goes on tightening: a short stretch near the end, or for a
 * hopeless solve, as much as it can use of the second half. */
#define TIGHTENING_FROM 0.86
#define TIGHTENING_TO 0.94
#define HOPELESS_TIGHTENING_FROM 0.5

static double affordable_nodes(double time_limit, int threads) {
    return (time_limit > 0 ? fmin(time_limit, 1e9) : PATIENCE_SECONDS) * NODES_A_SECOND * threads;
}

bool may_be_stopped(double nodes, double time_limit, int threads) {
    return nodes * SAFE_FACTOR > affordable_nodes(time_limit, threads);
}

static void add(Timetable *timetable, Stage stage, double until) {
    timetable->periods[timetable->count++] = (Period){stage, until};
}

Timetable timetable_for(double predicted_nodes, double time_limit, int threads) {
    Timetable timetable = {.affordable_nodes = affordable_nodes(time_limit, threads)};
    bool hopeless = predicted_nodes > HOPELESS_FACTOR * timetable.affordable_nodes;
    double tightening_from = time_limit * (hopeless ? HOPELESS_TIGHTENING_FROM : TIGHTENING_FROM);
    if (may_be_stopped(predicted_nodes, time_limit, threads))
        add(&timetable, STAGE_MIDGAME, tightening_from);
    if (time_limit > 0) {
        add(&timetable, STAGE_ITERATIONS, tightening_from);
        add(&timetable, STAGE_TIGHTENING, hopeless ? 0 : time_limit * TIGHTENING_TO);
        if (hopeless)
            add(&timetable, STAGE_MIDGAME, 0);
    }
    add(&timetable, STAGE_ITERATIONS, 0);
    return timetable;
}
