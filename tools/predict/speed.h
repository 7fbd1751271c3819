/* How fast this machine searches. */
#ifndef OUTFLANK_PREDICT_SPEED_H
#define OUTFLANK_PREDICT_SPEED_H

#include <outflank.h>

enum { YARDSTICKS = 3 };

/* Starts as {.solver = SOLVER}, which has one thread. */
typedef struct Speedometer {
    outflank_solver *solver;
    double nodes_asked;
    struct {
        int runs;
        double nodes, seconds;
    } timings[YARDSTICKS];
} Speedometer;

/* Nodes a second on one thread, in a solve of about that many nodes. It times fixed positions, for
 * a small part of all the solves asked about, and remembers them. */
outflank_status measure_speed(Speedometer *meter, double nodes, double *speed);

/* How much sooner one large solve ends on that many CPUs. */
double speed_up(int cpus);

#endif
