#include "mpi/wakeup.h"

#include <math.h>
#include <time.h>

#include "system/host.h"

#define SHORTEST_NAP 50e-6
#define LONGEST_NAP 5e-3
#define NAP_SHARE (1.0 / 16) /* of the quiet so far */

void wakeup_signal(Wakeup *wakeup) {
    pthread_mutex_lock(&wakeup->lock);
    wakeup->signalled = true;
    pthread_cond_signal(&wakeup->condition);
    pthread_mutex_unlock(&wakeup->lock);
}

void wakeup_wait(Wakeup *wakeup, bool busy) {
    double now = wall_seconds();
    if (busy)
        wakeup->last_busy = now;
    double nap = fmin(SHORTEST_NAP + (now - wakeup->last_busy) * NAP_SHARE, LONGEST_NAP);
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    long nanoseconds = until.tv_nsec + (long)(nap * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&wakeup->lock);
    while (!wakeup->signalled &&
           pthread_cond_timedwait(&wakeup->condition, &wakeup->lock, &until) == 0)
        continue;
    wakeup->signalled = false;
    pthread_mutex_unlock(&wakeup->lock);
}
