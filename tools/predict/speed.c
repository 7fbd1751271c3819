#include "predict/speed.h"

/* The timing takes at most about this share of the nodes, and this many runs of a position. */
#define TIMED_SHARE 0.02
enum { MOST_RUNS = 5 };

/* What each further thread loses, by Amdahl's law. It fits the table in docs/performance.md. */
#define SERIAL_SHARE 0.017

/* Ordinary positions from positions/tuning. A larger one spends more on each node, up to about 20
 * empties. */
static const struct {
    const char *position;
    double rough_nodes;
} yardsticks[YARDSTICKS] = {
    {"O--OOO--OO-OOO--OXXOXO-OOXOOXXOOOXOOXXXOOOXXOXXOO-OOOO-O-OOO--O- X", 3e4},
    {"OXXXXO---XXXXX---XOOOOOO-XXOOXOOXXOXOOO-XXXXOOOX--XXOO-----XO--- X", 4e5},
    {"---OOOO-X-OOXO--XXOOOXXXXOXOOOXXXXOOOXXXXXXOXO-X---O-O-----O-O-- X", 1.5e6}};

static outflank_status time_yardstick(Speedometer *meter, int which) {
    outflank_record record = {.size = sizeof record};
    outflank_result result = {.size = sizeof result};
    outflank_status status = outflank_parse(yardsticks[which].position, NULL, &record);
    if (status == OUTFLANK_OK)
        status = outflank_solve(meter->solver, &record.position, NULL, &result);
    if (status != OUTFLANK_OK)
        return status;
    if (meter->timings[which].runs++ == 1) /* the first run also paid for cold memory */
        meter->timings[which].nodes = meter->timings[which].seconds = 0;
    meter->timings[which].nodes += (double)result.nodes;
    meter->timings[which].seconds += result.seconds;
    return result.outcome == OUTFLANK_OUTCOME_STOPPED ? OUTFLANK_STOPPED : OUTFLANK_OK;
}

outflank_status measure_speed(Speedometer *meter, double nodes, double *speed) {
    meter->nodes_asked += nodes;
    int which = 0;
    while (which + 1 < YARDSTICKS && yardsticks[which + 1].rough_nodes <= nodes * TIMED_SHARE)
        which++;
    double affordable = meter->nodes_asked * TIMED_SHARE / yardsticks[which].rough_nodes;
    const int *runs = &meter->timings[which].runs;
    int fewest = which == 0 ? 2 : 1; /* so short a run means little when cold */
    while (*runs < fewest || (*runs < MOST_RUNS && *runs <= affordable)) {
        outflank_status status = time_yardstick(meter, which);
        if (status != OUTFLANK_OK)
            return status;
    }
    *speed = meter->timings[which].nodes / meter->timings[which].seconds;
    return OUTFLANK_OK;
}

double speed_up(int cpus) {
    return cpus / (1 + SERIAL_SHARE * (cpus - 1));
}
