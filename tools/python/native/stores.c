/* The calls behind outflank.Store. */
#include "fields.h"
#include "io/encode/proofs.h"
#include "store_call.h"

/* Ends the call, and gives the value to Python unless there was a failure. */
static PyObject *answer(Call *call, const char *path, outflank_store *store, outflank_status status,
                        json_t *value) {
    if (store_call_end(call, path, store, status))
        return from_json(value);
    json_decref(value);
    return NULL;
}

static PyObject *native_store_open(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    int create = 0;
    if (!PyArg_ParseTuple(arguments, "yp", &path, &create))
        return NULL;
    outflank_store *store = store_call_begin(&call, path, create ? 0 : OUTFLANK_STORE_READ_ONLY, 0);
    return answer(&call, path, store, OUTFLANK_OK, json_null());
}

static PyObject *native_store_status(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    outflank_store *store = store_call_begin(&call, path, OUTFLANK_STORE_READ_ONLY, 0);
    return answer(&call, path, store, OUTFLANK_OK, encode_store_status(store));
}

static PyObject *native_store_lookup(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    outflank_position position;
    if (!PyArg_ParseTuple(arguments, "yO&", &path, to_position, &position))
        return NULL;
    outflank_bounds bounds = {.size = sizeof bounds};
    outflank_store *store = store_call_begin(&call, path, OUTFLANK_STORE_READ_ONLY, 0);
    outflank_status status = outflank_store_lookup(store, &position, &bounds);
    return answer(&call, path, store, status, encode_stored_bounds(&bounds));
}

static bool list_bounds(const outflank_bounds *bounds, void *list) {
    *(json_t **)list = with_element(*(json_t **)list, encode_stored_bounds(bounds));
    return true;
}

static PyObject *native_store_export(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    json_t *list = json_array();
    outflank_store *store = store_call_begin(&call, path, OUTFLANK_STORE_READ_ONLY, 0);
    outflank_status status = outflank_store_export(store, list_bounds, &list);
    return answer(&call, path, store, status, list);
}

static bool keep_importing(uint64_t read, void *call) {
    (void)read;
    return call_go_on(call);
}

static PyObject *native_store_import(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    const char *name = NULL;
    outflank_import import = {.size = sizeof import, .go_on = keep_importing, .user = &call};
    if (!PyArg_ParseTuple(arguments, "yyz", &path, &name, &import.text))
        return NULL;
    import.text_name = name;
    import.paths = &name;
    import.path_count = import.text ? 0 : 1;
    outflank_store *store = store_call_begin(&call, path, 0, 0);
    outflank_status status = outflank_store_import(store, &import);
    return answer(&call, path, store, status, encode_import(&import));
}

static PyObject *native_store_drop(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    const char *name = NULL;
    long long source = 0;
    if (!PyArg_ParseTuple(arguments, "yyL", &path, &name, &source))
        return NULL;
    outflank_drop drop = {.size = sizeof drop, .name = source ? NULL : name, .source = source};
    outflank_store *store = store_call_begin(&call, path, OUTFLANK_STORE_EXISTING, 0);
    outflank_status status = outflank_store_drop(store, &drop);
    return answer(&call, path, store, status, encode_drop(&drop));
}

static PyObject *native_store_salvage(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    const char *damaged = NULL;
    if (!PyArg_ParseTuple(arguments, "yy", &path, &damaged))
        return NULL;
    outflank_salvage salvage = {.size = sizeof salvage};
    outflank_store *store = store_call_begin(&call, path, 0, 0);
    outflank_status status = outflank_store_salvage(store, damaged, &salvage);
    return answer(&call, path, store, status, encode_salvage(&salvage));
}

static void list_subproblem(const outflank_subproblem *subproblem, void *list) {
    *(json_t **)list = with_element(*(json_t **)list, encode_subproblem(subproblem));
}

static void heed_signals(const outflank_progress *progress, void *call) {
    (void)progress;
    call_go_on(call);
}

static PyObject *native_store_frontier(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    const char *path = NULL;
    outflank_position position;
    outflank_request request;
    outflank_frontier frontier = {.size = sizeof frontier, .visit = list_subproblem};
    if (!PyArg_ParseTuple(arguments, "yO&O&O&i", &path, to_solver, &call.solver, to_position,
                          &position, to_request, &request, &frontier.empties))
        return NULL;
    request.progress = heed_signals;
    request.user = &call;
    json_t *list = json_array();
    frontier.user = &list;
    outflank_result result = {.size = sizeof result};
    outflank_store *store = store_call_begin(&call, path, 0, 0);
    outflank_status status =
        outflank_store_frontier(store, call.solver, &position, &request, &frontier, &result);
    return answer(&call, path, store, status, list);
}

PyMethodDef store_functions[] = {
    FUNCTION(store_open),    FUNCTION(store_status),   FUNCTION(store_lookup),
    FUNCTION(store_export),  FUNCTION(store_import),   FUNCTION(store_drop),
    FUNCTION(store_salvage), FUNCTION(store_frontier), END_OF_FUNCTIONS};
