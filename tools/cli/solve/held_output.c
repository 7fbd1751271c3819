#include "solve/held_output.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

#include "frame/frame.h"

/* The solve waits rather than hold more than this. */
enum { MOST_HELD_BYTES = 16 << 20 };

/* A commit holds up the solving threads, so after each comes a rest of this many times its length,
 * up to a limit. */
#define REST_FACTOR 10
#define LONGEST_REST_SECONDS 0.5

static struct {
    outflank_store *store;
    pthread_t printer;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    Text text;
    bool ending, unwritable;
} held = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static bool hold(Text *text) {
    pthread_mutex_lock(&held.lock);
    while (held.text.length > MOST_HELD_BYTES)
        pthread_cond_wait(&held.changed, &held.lock);
    text_append(&held.text, text->bytes, text->length);
    bool writable = !held.unwritable;
    pthread_cond_broadcast(&held.changed);
    pthread_mutex_unlock(&held.lock);
    text_clear(text);
    return writable;
}

/* If the store fails, that is reported when it is closed, and the results are still worth having.
 */
static double commit(void) {
    double started = wall_seconds();
    outflank_store_flush(held.store);
    return wall_seconds() - started;
}

static void *print_when_committed(void *unused) {
    pthread_mutex_lock(&held.lock);
    while (held.text.length > 0 || !held.ending) {
        if (held.text.length == 0) {
            pthread_cond_wait(&held.changed, &held.lock);
            continue;
        }
        Text ready = held.text;
        held.text = (Text){0};
        bool last = held.ending;
        pthread_cond_broadcast(&held.changed);
        pthread_mutex_unlock(&held.lock);
        double rest = fmin(REST_FACTOR * commit(), LONGEST_REST_SECONDS);
        bool written = output_at_once(&ready);
        text_free(&ready);
        if (!last)
            nanosleep(&(struct timespec){.tv_nsec = lround(rest * 1e9)}, NULL);
        pthread_mutex_lock(&held.lock);
        held.unwritable |= !written;
    }
    pthread_mutex_unlock(&held.lock);
    return unused;
}

bool hold_output(outflank_store *store) {
    held.store = store;
    if (pthread_create(&held.printer, NULL, print_when_committed, NULL) != 0)
        return succeeded(OUTFLANK_ERROR_THREADS, "start the threads");
    output_divert(hold);
    return true;
}

void release_output(void) {
    pthread_mutex_lock(&held.lock);
    held.ending = true;
    pthread_cond_broadcast(&held.changed);
    pthread_mutex_unlock(&held.lock);
    pthread_join(held.printer, NULL);
    output_divert(NULL);
    text_free(&held.text);
}
