/* What a polling thread sleeps on. Other threads wake it at once; for messages it wakes by itself,
 * soon after it was last busy and more seldom as the quiet goes on. */
#ifndef OUTFLANK_MPI_BELL_H
#define OUTFLANK_MPI_BELL_H

#include <pthread.h>
#include <stdbool.h>

typedef struct Bell {
    pthread_mutex_t lock;
    pthread_cond_t ringing;
    bool rung;
    double last_busy;
} Bell;

#define SILENT_BELL ((Bell){.lock = PTHREAD_MUTEX_INITIALIZER, .ringing = PTHREAD_COND_INITIALIZER})

void bell_ring(Bell *bell);

/* `busy`: whether the caller has found anything to do since its last wait. */
void bell_wait(Bell *bell, bool busy);

#endif
