#include "tasks/testing/pace.h"

#include <math.h>

/* Enough for a slow start, or a pause of the machine. */
static const double least_wait = 10;

/* Matters only where the time limit cuts a wait short. */
static const double least_hang = 2;

/* Each empty square multiplies the work of a plain alpha-beta search by less than this. */
static const double growth = 3.5;

/* Of an answer's time, at least this part is taken to grow with the size. */
static const double least_thinking = 0.1;

void pace_add(Pace *pace, int size, double seconds) {
    pace->seconds[size] += seconds;
    pace->slowest[size] = fmax(pace->slowest[size], seconds);
    pace->answers[size]++;
}

/* The slowest answer is left out, or one pause of the machine would rule its size out for good. */
static double mean_seconds(const Pace *pace, int size) {
    return (pace->seconds[size] - pace->slowest[size]) / (pace->answers[size] - 1);
}

/* What any answer costs, as when a wrapper starts the solver anew for each. */
static double overhead(const Pace *pace) {
    double least = INFINITY;
    for (int size = 0; size <= LARGEST_SIZE; size++)
        if (pace->answers[size] > 1)
            least = fmin(least, mean_seconds(pace, size));
    return isfinite(least) ? least * (1 - least_thinking) : 0;
}

double pace_thinking(const Pace *pace, int size) {
    double fixed = overhead(pace);
    double thinking = 0;
    for (int known = 0; known <= size; known++)
        if (pace->answers[known] > 1)
            thinking = mean_seconds(pace, known) - fixed;
        else if (known > EVEN_SIZE)
            thinking *= growth;
    return thinking;
}

double pace_expected(const Pace *pace, int size) {
    return overhead(pace) + pace_thinking(pace, size);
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
