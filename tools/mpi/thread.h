#ifndef OUTFLANK_MPI_THREAD_H
#define OUTFLANK_MPI_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* With room for a search, whatever the system's default. */
static inline bool start_thread(pthread_t *thread, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    bool started = pthread_create(thread, &attributes, run, user) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

#endif
