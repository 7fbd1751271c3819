#include "protocols/game_clock.h"

#include <math.h>

#define SHARE_USED 0.85
#define LAG_SECONDS 0.05
#define LEAST_SECONDS 0.005
enum { INSTANT_EMPTIES = 16, SPARE_MOVES = 3 };

static void begin_period(GameClock *clock) {
    clock->seconds_left = clock->period_seconds;
    clock->moves_left = clock->period_moves;
}

void game_clock_reset(GameClock *clock) {
    clock->seconds_left = clock->main_seconds;
    clock->moves_left = 0;
}

double game_clock_allowance(const GameClock *clock, int empties) {
    double costly_moves = fmax(empties - INSTANT_EMPTIES, 0) / 2 + SPARE_MOVES;
    double share = clock->seconds_left / (clock->moves_left ? clock->moves_left : costly_moves);
    if (!clock->moves_left && clock->period_moves)
        share += clock->period_seconds / clock->period_moves;
    return fmax(share * SHARE_USED - LAG_SECONDS, LEAST_SECONDS);
}

void game_clock_charge(GameClock *clock, double seconds) {
    if (!clock->moves_left && clock->period_moves && seconds >= clock->seconds_left) {
        seconds -= clock->seconds_left;
        begin_period(clock);
    }
    clock->seconds_left = fmax(clock->seconds_left - seconds, 0);
    if (clock->moves_left && --clock->moves_left == 0)
        begin_period(clock);
}
