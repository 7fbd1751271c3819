/* The life of a store, and the calls through which plans use it. */
#include "tasks/store/store.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/sized.h"

/* A commit waits for the disk, so they come no more often than this, nor take more than this share
 * of the time; unless the jobs are meant to be shorter. */
#define COMMIT_SECONDS 1.0
#define COMMIT_SHARE 0.03

Store *store_enter(outflank_store *head) {
    Store *store = (Store *)head;
    pthread_mutex_lock(&store->lock);
    return store;
}

outflank_status store_leave(Store *store) {
    outflank_status status = store->database.status;
    pthread_mutex_unlock(&store->lock);
    return status;
}

bool store_require_writable(Store *store) {
    return store->database.writable ||
           database_fail(&store->database, OUTFLANK_ERROR_IO,
                         "cannot keep the checkpoint: it is read-only, and work remains");
}

static outflank_status require_writable(outflank_store *head) {
    Store *store = store_enter(head);
    store_require_writable(store);
    return store_leave(store);
}

/* Either proof may be the false one, and so may all that this run derived from it. */
static void take_back(Store *store, const char *how) {
    Database *database = &store->database;
    char sql[256];
    long long source = store->source;
    snprintf(sql, sizeof sql,
             "DELETE FROM positions WHERE %lld IN (lower_source, upper_source);"
             "DELETE FROM records WHERE source = %lld",
             source, source);
    if (source != 0 && database_run(database, sql))
        database_commit(database);
    database_fail(database, OUTFLANK_ERROR_CONTRADICTION, "%s; nothing from this run is kept", how);
}

static void contradicted(outflank_store *head, const char *how) {
    Store *store = store_enter(head);
    take_back(store, how);
    store_leave(store);
}

static outflank_status read_position(outflank_store *head, const outflank_position *position,
                                     Knowledge *known) {
    Store *store = store_enter(head);
    StoredPosition stored;
    if (position_read(&store->database, position, &stored))
        *known = stored.known;
    return store_leave(store);
}

/* What follows from a read-only store without a search can be had again, so it is dropped. */
static bool begin_writing(Store *store) {
    if (store->database.writable && store->source == 0)
        store->source = source_add(&store->database, "solve", "");
    return store->database.writable && database_well(&store->database);
}

static void merge(Store *store, const outflank_position *position, const Knowledge *known) {
    char message[MESSAGE_SIZE / 2];
    char how[MESSAGE_SIZE];
    if (position_merge(&store->database, position, known, store->source, message) !=
        MERGE_CONTRADICTS)
        return;
    snprintf(how, sizeof how, "two proofs contradict each other: %s", message);
    take_back(store, how);
}

static outflank_status write_position(outflank_store *head, const outflank_position *position,
                                      const Knowledge *known) {
    Store *store = store_enter(head);
    if (begin_writing(store))
        merge(store, position, known);
    return store_leave(store);
}

static outflank_status read_record(outflank_store *head, const Record *record,
                                   outflank_result *result) {
    Store *store = store_enter(head);
    record_read(&store->database, record, result);
    return store_leave(store);
}

static void commit_if_due(Store *store) {
    double before = clock_seconds();
    if (before < store->next_commit)
        return;
    database_commit(&store->database);
    double after = clock_seconds();
    store->next_commit = after + fmax(fmin(COMMIT_SECONDS, store->head.job_seconds),
                                      fmin((after - before) / COMMIT_SHARE,
                                           fmax(store->head.job_seconds, 4 * (after - before))));
}

static outflank_status write_record(outflank_store *head, const Record *record,
                                    const outflank_result *result) {
    Store *store = store_enter(head);
    Bounds proven = bounds_of(result->lower, result->upper, result->move);
    proven.lower_imported = result->imported && proven.lower > -MAX_SCORE;
    proven.upper_imported = result->imported && proven.upper < MAX_SCORE;
    Knowledge known = knowledge_of(proven);
    if (begin_writing(store)) {
        merge(store, &record->position, &known);
        record_write(&store->database, record, result, store->source);
        commit_if_due(store);
    }
    return store_leave(store);
}

static outflank_status log_job(outflank_store *head, const outflank_position *root,
                               const outflank_job *job, const outflank_job_result *result,
                               int worker) {
    Store *store = store_enter(head);
    if (begin_writing(store))
        job_write(&store->database, root, job, result, worker);
    return store_leave(store);
}

static const Storage storage = {.require_writable = require_writable,
                                .read_position = read_position,
                                .write_position = write_position,
                                .read_record = read_record,
                                .write_record = write_record,
                                .log_job = log_job,
                                .contradicted = contradicted};

outflank_status outflank_store_open(const char *path, const outflank_store_options *wanted,
                                    outflank_store **opened) {
    outflank_store_options options;
    if (opened)
        *opened = NULL;
    if (!path || !opened || !sized_read(&options, sizeof options, wanted) ||
        options.flags & ~(OUTFLANK_STORE_READ_ONLY | OUTFLANK_STORE_REPEATABLE) ||
        !(options.job_seconds >= 0))
        return OUTFLANK_ERROR_ARGUMENT;
    Store *store = malloc(sizeof *store);
    if (!store)
        return OUTFLANK_ERROR_MEMORY;
    *store = (Store){.head = {&storage,
                              options.job_seconds > 0 ? options.job_seconds : OUTFLANK_JOB_SECONDS,
                              options.flags & OUTFLANK_STORE_REPEATABLE},
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    *opened = &store->head;
    Database *database = &store->database;
    if (database_open(database, path, options.flags & OUTFLANK_STORE_READ_ONLY, STORE_VERSION) &&
        schema_make_current(database))
        database_share(database);
    return database->status;
}

outflank_status outflank_store_flush(outflank_store *head) {
    if (!head)
        return OUTFLANK_ERROR_ARGUMENT;
    Store *store = store_enter(head);
    database_commit(&store->database);
    return store_leave(store);
}

void outflank_store_close(outflank_store *head) {
    if (!head)
        return;
    Store *store = (Store *)head;
    database_commit(&store->database);
    database_close(&store->database);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

const char *outflank_store_error(outflank_store *head) {
    if (!head)
        return NULL;
    Store *store = store_enter(head);
    return store_leave(store) == OUTFLANK_OK ? NULL : store->database.error;
}
