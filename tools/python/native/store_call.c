#include "store_call.h"

enum { MESSAGE_SIZE = 4096 };

/* After Ctrl-C, the last commit still outwaits a brief reader. */
static bool keep_waiting(double seconds, void *call) {
    enum { BRIEF_SECONDS = 2 };
    return call_go_on(call) || seconds < BRIEF_SECONDS;
}

outflank_store *store_call_begin(Call *call, const char *path, uint32_t flags, double job_seconds) {
    outflank_store *store = NULL;
    outflank_store_options options = {sizeof options, flags, job_seconds, keep_waiting, call};
    call_begin(call);
    outflank_store_open(path, &options, &store);
    return store;
}

bool store_call_end(Call *call, const char *path, outflank_store *store, outflank_status status) {
    char message[MESSAGE_SIZE] = "";
    outflank_status saved = store ? outflank_store_flush(store) : OUTFLANK_ERROR_MEMORY;
    if (outflank_store_error(store))
        PyOS_snprintf(message, sizeof message, "%s: %s", path, outflank_store_error(store));
    outflank_store_close(store);
    status = saved == OUTFLANK_OK ? status : saved;
    bool done = call_end(call, status);
    if (!done && message[0] && !call->raised) {
        PyErr_Clear();
        raise_message(status, message);
    }
    return done;
}
