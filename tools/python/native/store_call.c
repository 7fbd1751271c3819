#include "store_call.h"

enum { MESSAGE_SIZE = 4096 };

/* After Ctrl-C, the last commit still outwaits a brief reader. */
static bool keep_waiting(double seconds, void *call) {
    enum { BRIEF_SECONDS = 2 };
    return call_go_on(call) || seconds < BRIEF_SECONDS;
}

int to_store_call(PyObject *file, void *target) {
    StoreCall *use = target;
    int unchanged = 0;
    if (file != Py_None && !PyArg_Parse(file, "(yp)", &use->path, &unchanged))
        return false;
    use->options.flags = unchanged ? OUTFLANK_STORE_UNCHANGED : 0;
    return true;
}

outflank_store *store_call_begin(StoreCall *use, uint32_t flags) {
    use->options.size = sizeof use->options;
    use->options.flags |= flags;
    use->options.keep_waiting = keep_waiting;
    use->options.user = &use->call;
    call_begin(&use->call);
    outflank_store_open(use->path, &use->options, &use->store);
    return use->store;
}

bool store_call_end(StoreCall *use, outflank_status status) {
    outflank_store *store = use->store;
    char message[MESSAGE_SIZE] = "";
    outflank_status saved = store ? outflank_store_flush(store) : OUTFLANK_ERROR_MEMORY;
    if (outflank_store_error(store))
        PyOS_snprintf(message, sizeof message, "%s: %s", use->path, outflank_store_error(store));
    outflank_store_close(store);
    status = saved == OUTFLANK_OK ? status : saved;
    bool done = call_end(&use->call, status);
    if (!done && message[0] && !use->call.raised) {
        PyErr_Clear();
        raise_message(status, message);
    }
    return done;
}
