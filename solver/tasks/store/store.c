/* The life of a store, and the calls through which plans use it. */
#include "tasks/store/store.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/sized.h"
#include "tasks/store/job_log.h"
#include "tasks/store/migration.h"
#include "tasks/store/positions.h"
#include "tasks/store/records.h"
#include "tasks/store/withdraw.h"

/* A commit waits for the disk, so they come no more often than this, nor take more than this share
 * of the time; unless the jobs are meant to be shorter. */
#define COMMIT_SECONDS 1.0
#define COMMIT_SHARE 0.03

enum {
    KNOWN_FLAGS = OUTFLANK_STORE_READ_ONLY | OUTFLANK_STORE_REPEATABLE | OUTFLANK_STORE_EXISTING |
                  OUTFLANK_STORE_UNCHANGED
};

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
    if (store->source != 0 && source_withdraw(database, store->source) &&
        remove_withdrawn(database, 0))
        database_commit(database);
    database_fail(database, OUTFLANK_ERROR_CONTRADICTION, "%s; nothing from this run is kept", how);
}

static void blame_imports(Store *store, const char *how, Premises suspects) {
    Database *database = &store->database;
    database_commit(database);
    SourceNames names = sources_suspected(database, suspects);
    database_fail(database, OUTFLANK_ERROR_CONTRADICTION,
                  "an import is false: %s. It is %s: remove that with `outflank proofs drop`. All "
                  "that does not rest on it is kept",
                  how, names.text);
}

static void contradicted(outflank_store *head, const char *how, Premises suspects) {
    Store *store = store_enter(head);
    if (suspects)
        blame_imports(store, how, suspects);
    else
        take_back(store, how);
    store_leave(store);
}

static outflank_status read_position(outflank_store *head, const outflank_position *position,
                                     Knowledge *known) {
    Store *store = store_enter(head);
    StoredPosition stored = position_read(&store->database, position);
    if (bounds_cross(stored.all.bounds)) {
        Contradiction found = contradiction_in(position, stored.all.bounds);
        blame_imports(store, found.text, found.suspects);
    } else {
        *known = stored.known;
    }
    return store_leave(store);
}

/* What follows from a read-only store without a search can be had again, so it is dropped. */
static bool begin_writing(Store *store) {
    if (store->database.writable && store->source == 0)
        store->source = source_add(&store->database, "solve", "");
    return store->database.writable && database_well(&store->database);
}

static void add_claim(Store *store, const outflank_position *position, const Claim *claim) {
    StoredPosition before = position_add(&store->database, position, claim);
    Bounds fresh = bounds_resting_on(claim->known.at[PROOF_LEVEL], claim->premises);
    if (!claim->premises && !bounds_agree(before.own.bounds, fresh)) {
        char how[MESSAGE_SIZE / 2];
        snprintf(how, sizeof how, "two proofs contradict each other: %s",
                 contradiction_between(position, before.own.bounds, fresh).text);
        take_back(store, how);
    } else if (!bounds_agree(before.all.bounds, fresh) && !store->refutation.suspects) {
        store->refutation = contradiction_between(position, before.all.bounds, fresh);
    }
}

/* Each bound is filed under its own premises, and the guesses under those of both. How the position
 * is divided rests on nothing. */
static void add_knowledge(Store *store, const outflank_position *position, const Knowledge *known) {
    Bounds proven = known->at[PROOF_LEVEL];
    Premises all = bounds_premises(proven);
    Premises each[] = {0, proven.lower_premises, proven.upper_premises, all};
    for (int i = 0; i < 4; i++) {
        if (i > 0 && (!each[i] || each[i] == each[i - 1]))
            continue;
        Bounds part = no_bounds();
        if (proven.lower_premises == each[i])
            part = bounds_of(proven.lower, part.upper, proven.move);
        if (proven.upper_premises == each[i])
            part.upper = proven.upper;
        Claim claim = {store->source, each[i], false, knowledge_of(part)};
        for (int level = 0; level < PROOF_LEVEL && each[i] == all; level++)
            claim.known.at[level] = bounds_resting_on(known->at[level], 0);
        claim.known.divided_from = each[i] ? LEVELS : known->divided_from;
        add_claim(store, position, &claim);
    }
}

static outflank_status write_position(outflank_store *head, const outflank_position *position,
                                      const Knowledge *known) {
    Store *store = store_enter(head);
    if (begin_writing(store))
        add_knowledge(store, position, known);
    return store_leave(store);
}

/* A result that rests on imports holds only while they stay, so it is worked out afresh each time,
 * from the positions. */
static outflank_status read_record(outflank_store *head, const Record *record,
                                   outflank_result *result) {
    Store *store = store_enter(head);
    StoredRecord stored;
    if (record_read(&store->database, record, &stored))
        *result = stored.result.imported ? record_reopened(&stored).result : stored.result;
    return store_leave(store);
}

static void commit_if_due(Store *store) {
    double before = clock_seconds();
    if (before < store->next_commit)
        return;
    database_try_commit(&store->database);
    double after = clock_seconds();
    store->next_commit = after + fmax(fmin(COMMIT_SECONDS, store->head.job_seconds),
                                      fmin((after - before) / COMMIT_SHARE,
                                           fmax(store->head.job_seconds, 4 * (after - before))));
}

static outflank_status write_record(outflank_store *head, const Record *record,
                                    const outflank_result *result) {
    Store *store = store_enter(head);
    if (!begin_writing(store))
        return store_leave(store);
    Knowledge known = knowledge_of(bounds_of(result->lower, result->upper, result->move));
    if (!result->imported)
        add_knowledge(store, &record->position, &known);
    record_write(&store->database, &(StoredRecord){*record, *result, store->source});
    if (store->refutation.suspects)
        blame_imports(store, store->refutation.text, store->refutation.suspects);
    commit_if_due(store);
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

static bool make_ready(Database *database) {
    if (database->version < STORE_VERSION && !database->writable &&
        !database_stand_copy_in(database))
        return false;
    if (database->version == 0)
        return schema_create(database) && schema_keep_totals(database);
    if (database->version < STORE_VERSION)
        return migrate(database);
    return (database->known_whole || schema_check(database)) &&
           (!database->writable || schema_keep_totals(database));
}

outflank_status outflank_store_open(const char *path, const outflank_store_options *wanted,
                                    outflank_store **opened) {
    outflank_store_options options;
    if (opened)
        *opened = NULL;
    if (!path || !opened || !sized_read(&options, sizeof options, wanted) ||
        options.flags & ~KNOWN_FLAGS || !(options.job_seconds >= 0))
        return OUTFLANK_ERROR_ARGUMENT;
    Store *store = malloc(sizeof *store);
    if (!store)
        return OUTFLANK_ERROR_MEMORY;
    *store = (Store){.head = {&storage,
                              options.job_seconds > 0 ? options.job_seconds : OUTFLANK_JOB_SECONDS,
                              options.flags & OUTFLANK_STORE_REPEATABLE},
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .database.options = options};
    *opened = &store->head;
    Database *database = &store->database;
    if (database_open(database, path, STORE_VERSION) && make_ready(database))
        database_share(database);
    if (database->damaged)
        database_add_to_error(
            database, ". If it was copied or moved, bring the file that ends in -journal too; "
                      "else `outflank proofs salvage` recovers what is intact");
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
