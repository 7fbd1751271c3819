/* How fast the program is, which decides what the suite asks and how long it waits. A question's
 * size is the empties of a usual ending that is about as much work. */
#ifndef OUTFLANK_TESTING_PACE_H
#define OUTFLANK_TESTING_PACE_H

/* Up to EVEN_SIZE, no position is much more work than another. */
enum { EVEN_SIZE = 4, LARGEST_SIZE = 30 };

typedef struct Pace {
    double start_up; /* the longest that a first answer has taken */
    double answers[LARGEST_SIZE + 1], seconds[LARGEST_SIZE + 1], slowest[LARGEST_SIZE + 1];
} Pace;

/* Seconds of silence. */
typedef struct Patience {
    double wait; /* after which we give up */
    double hang; /* which mere slowness cannot explain */
} Patience;

void pace_add(Pace *pace, int size, double seconds);

/* The mean time of an answer, or else a cautious guess from smaller sizes; 0 if none is known. */
double pace_expected(const Pace *pace, int size);

/* The part of that which a smaller question would save. */
double pace_thinking(const Pace *pace, int size);

/* For a question of the suite. */
Patience pace_patience(const Pace *pace, int size);

/* For any other, on which a slow program may need `seconds`. */
Patience fixed_patience(double seconds);

#endif
