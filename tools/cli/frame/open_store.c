#include "frame/open_store.h"

#include <stdatomic.h>

#include "system/interrupt.h"
#include "system/report.h"

/* A signal ends only a long wait. Outflank's own readers hold the file briefly, so after Ctrl-C the
 * last commit still gets through. */
static bool keep_waiting(double seconds, void *path) {
    enum { LONG_WAIT_SECONDS = 5 };
    static atomic_flag noted = ATOMIC_FLAG_INIT;
    if (seconds < LONG_WAIT_SECONDS)
        return true;
    if (!atomic_flag_test_and_set(&noted))
        note("%s: waiting for another program to let go of it", (const char *)path);
    return !interrupted();
}

outflank_store *open_store(const char *path, uint32_t flags, double job_seconds) {
    outflank_store *store = NULL;
    outflank_store_options options = {sizeof options, flags, job_seconds, keep_waiting,
                                      (void *)path};
    outflank_status status = outflank_store_open(path, &options, &store);
    if (status == OUTFLANK_OK)
        return store;
    if (store)
        close_store(path, store);
    else
        succeeded(status, "open the checkpoint");
    return NULL;
}

bool close_store(const char *path, outflank_store *store) {
    outflank_status status = store ? outflank_store_flush(store) : OUTFLANK_OK;
    if (status != OUTFLANK_OK)
        fail(exit_code_for(status), "%s: %s", path, outflank_store_error(store));
    outflank_store_close(store);
    return status == OUTFLANK_OK;
}
