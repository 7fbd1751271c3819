#include "tasks/testing/pace.h"

#include <math.h>

/* Enough for a slow start, or a pause of the machine. */
static const double least_wait = 10;

/* Matters only where the time limit cuts a wait short. */
static const double least_hang = 2;

/* Each empty square multiplies the work of a plain alpha-beta search by less than this. */
static const double growth = 3.5;

/* Up to this size no position is much more work than another. */
enum { EVEN_SIZE = 4 };

void pace_add(Pace *pace, int size, double seconds) {
    pace->seconds[size] += seconds;
    pace->slowest[size] = fmax(pace->slowest[size], seconds);
    pace->answers[size]++;
}

/* The slowest answer is left out, or one pause of the machine would rule its size out for good. */
double pace_expected(const Pace *pace, int size) {
    double expected = 0;
    for (int known = 0; known <= size; known++)
        if (pace->answers[known] > 1)
            expected = (pace->seconds[known] - pace->slowest[known]) / (pace->answers[known] - 1);
        else if (known > EVEN_SIZE)
            expected *= growth;
    return expected;
}

/* Where a hang would take long to tell from slowness, the question is abandoned instead. */
Patience pace_patience(const Pace *pace, int size) {
    double expected = pace_expected(pace, size);
    double slowest = expected > 0 ? expected : pace->start_up;
    for (int known = 0; known <= size; known++)
        slowest = fmax(slowest, pace->slowest[known]);
    double hang = fmax(expected * (size <= EVEN_SIZE ? 30 : 1000), 10 * slowest);
    double wait = hang < 2 * least_wait ? hang : 4 * slowest;
    return (Patience){fmax(least_wait, wait), fmax(least_hang, hang)};
}

Patience fixed_patience(double seconds) {
    return (Patience){least_wait + seconds, seconds};
}
