#include "mpi/bell.h"

#include <math.h>
#include <time.h>

#include "base/clock.h"

#define SHORTEST_NAP 50e-6
#define LONGEST_NAP 5e-3
#define NAP_SHARE (1.0 / 16) /* of the quiet so far */

void bell_ring(Bell *bell) {
    pthread_mutex_lock(&bell->lock);
    bell->rung = true;
    pthread_cond_signal(&bell->ringing);
    pthread_mutex_unlock(&bell->lock);
}

void bell_wait(Bell *bell, bool busy) {
    double now = clock_seconds();
    if (busy)
        bell->last_busy = now;
    double nap = fmin(SHORTEST_NAP + (now - bell->last_busy) * NAP_SHARE, LONGEST_NAP);
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    long nanoseconds = until.tv_nsec + (long)(nap * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&bell->lock);
    while (!bell->rung && pthread_cond_timedwait(&bell->ringing, &bell->lock, &until) == 0)
        continue;
    bell->rung = false;
    pthread_mutex_unlock(&bell->lock);
}
