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
    pace->answers[size]++;
}

double pace_expected(const Pace *pace, int size) {
    double expected = 0;
    for (int smaller = 0; smaller <= size; smaller++)
        if (pace->answers[smaller] > 0)
            expected = pace->seconds[smaller] / pace->answers[smaller];
        else if (smaller > EVEN_SIZE)
            expected *= growth;
    return expected > 0 ? expected : pace->start_up;
}

/* Where a hang would take long to tell from slowness, the question is abandoned instead. */
Patience pace_patience(const Pace *pace, int size) {
    double expected = pace_expected(pace, size);
    double hang = fmax(least_hang, expected * (size <= EVEN_SIZE ? 30 : 1000));
    return (Patience){fmax(least_wait, hang < 2 * least_wait ? hang : 10 * expected), hang};
}

Patience fixed_patience(double seconds) {
    return (Patience){least_wait + seconds, 0};
}
