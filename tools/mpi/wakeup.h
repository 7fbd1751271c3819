/* What a polling thread sleeps on. Other threads wake it at once; for messages it wakes by itself,
 * soon after it was last busy and more seldom as the quiet goes on. */
#ifndef OUTFLANK_MPI_WAKEUP_H
#define OUTFLANK_MPI_WAKEUP_H

#include <pthread.h>
#include <stdbool.h>

typedef struct Wakeup {
    pthread_mutex_t lock;
    pthread_cond_t condition;
    bool signalled;
    double last_busy;
} Wakeup;

#define NO_WAKEUP \
    ((Wakeup){.lock = PTHREAD_MUTEX_INITIALIZER, .condition = PTHREAD_COND_INITIALIZER})

void wakeup_signal(Wakeup *wakeup);

/* `busy`: whether the caller has found anything to do since its last wait. */
void wakeup_wait(Wakeup *wakeup, bool busy);

#endif
