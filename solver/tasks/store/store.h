/* The inside of an outflank_store. */
#ifndef OUTFLANK_STORE_STORE_H
#define OUTFLANK_STORE_STORE_H

#include <pthread.h>

#include "tasks/jobs/contradiction.h"
#include "tasks/store/database.h"

typedef struct Store {
    outflank_store head;
    pthread_mutex_t lock; /* guards all below */
    Database database;
    int64_t source; /* of what this run proves; 0 until it first writes */
    double next_commit;

    /* A proof that was just written contradicts an import. The store fails once the save that
     * it belongs to is complete, so that none of that is lost. */
    Contradiction refutation;
} Store;

/* Every use of the database stands between these two. The second gives its status. */
Store *store_enter(outflank_store *head);
outflank_status store_leave(Store *store);

bool store_require_writable(Store *store);

#endif
