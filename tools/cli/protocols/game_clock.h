/* One player's clock: main time, then periods of Canadian byo-yomi. */
#ifndef OUTFLANK_CLI_PROTOCOLS_GAME_CLOCK_H
#define OUTFLANK_CLI_PROTOCOLS_GAME_CLOCK_H

#include <stdbool.h>

/* {0} is no clock. */
typedef struct GameClock {
    bool running;
    double main_seconds;
    double period_seconds;
    int period_moves;

    double seconds_left;
    int moves_left; /* in this period; 0 in main time */
} GameClock;

/* Sets the time left to that of a new game. */
void game_clock_reset(GameClock *clock);

/* The time to spend on a move; more than 0. */
double game_clock_allowance(const GameClock *clock, int empties);

/* Takes a move's time off, for a GUI that does not say what is left. */
void game_clock_charge(GameClock *clock, double seconds);

#endif
