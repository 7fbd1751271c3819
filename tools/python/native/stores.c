/* The calls behind outflank.Store. */
#include "fields.h"
#include "io/encode/proofs.h"
#include "store_call.h"

/* Ends the call, and gives the value to Python unless there was a failure. */
static PyObject *answer(StoreCall *use, outflank_status status, json_t *value) {
    if (store_call_end(use, status))
        return from_json(value);
    json_decref(value);
    return NULL;
}

static PyObject *native_store_open(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    int create = 0;
    if (!PyArg_ParseTuple(arguments, "O&p", to_store_call, &use, &create))
        return NULL;
    store_call_begin(&use, create ? 0 : OUTFLANK_STORE_READ_ONLY);
    return answer(&use, OUTFLANK_OK, json_null());
}

static PyObject *native_store_status(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    if (!PyArg_ParseTuple(arguments, "O&", to_store_call, &use))
        return NULL;
    outflank_store *store = store_call_begin(&use, OUTFLANK_STORE_READ_ONLY);
    return answer(&use, OUTFLANK_OK, encode_store_status(store));
}

static PyObject *native_store_lookup(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    outflank_position position;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_store_call, &use, to_position, &position))
        return NULL;
    outflank_bounds bounds = {.size = sizeof bounds};
    outflank_store *store = store_call_begin(&use, OUTFLANK_STORE_READ_ONLY);
    outflank_status status = outflank_store_lookup(store, &position, &bounds);
    return answer(&use, status, encode_stored_bounds(&bounds));
}

static bool list_bounds(const outflank_bounds *bounds, void *list) {
    *(json_t **)list = with_element(*(json_t **)list, encode_stored_bounds(bounds));
    return true;
}

static PyObject *native_store_export(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    if (!PyArg_ParseTuple(arguments, "O&", to_store_call, &use))
        return NULL;
    json_t *list = json_array();
    outflank_store *store = store_call_begin(&use, OUTFLANK_STORE_READ_ONLY);
    outflank_status status = outflank_store_export(store, list_bounds, &list);
    return answer(&use, status, list);
}

static bool keep_importing(uint64_t read, void *call) {
    (void)read;
    return call_go_on(call);
}

static PyObject *native_store_import(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    const char *name = NULL;
    outflank_import import = {.size = sizeof import, .go_on = keep_importing, .user = &use.call};
    if (!PyArg_ParseTuple(arguments, "O&yz", to_store_call, &use, &name, &import.text))
        return NULL;
    import.text_name = name;
    import.paths = &name;
    import.path_count = import.text ? 0 : 1;
    outflank_store *store = store_call_begin(&use, 0);
    outflank_status status = outflank_store_import(store, &import);
    return answer(&use, status, encode_import(&import));
}

static PyObject *native_store_drop(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    const char *name = NULL;
    long long source = 0;
    if (!PyArg_ParseTuple(arguments, "O&yL", to_store_call, &use, &name, &source))
        return NULL;
    outflank_drop drop = {.size = sizeof drop, .name = source ? NULL : name, .source = source};
    outflank_store *store = store_call_begin(&use, OUTFLANK_STORE_EXISTING);
    outflank_status status = outflank_store_drop(store, &drop);
    return answer(&use, status, encode_drop(&drop));
}

static PyObject *native_store_salvage(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    const char *damaged = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y", to_store_call, &use, &damaged))
        return NULL;
    outflank_salvage salvage = {.size = sizeof salvage};
    outflank_store *store = store_call_begin(&use, 0);
    outflank_status status = outflank_store_salvage(store, damaged, &salvage);
    return answer(&use, status, encode_salvage(&salvage));
}

static void list_subproblem(const outflank_subproblem *subproblem, void *list) {
    *(json_t **)list = with_element(*(json_t **)list, encode_subproblem(subproblem));
}

static void heed_signals(const outflank_progress *progress, void *call) {
    (void)progress;
    call_go_on(call);
}

static PyObject *native_store_frontier(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    outflank_position position;
    outflank_request request;
    outflank_frontier frontier = {.size = sizeof frontier, .visit = list_subproblem};
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&i", to_store_call, &use, to_solver, &use.call.solver,
                          to_position, &position, to_request, &request, &frontier.empties))
        return NULL;
    request.progress = heed_signals;
    request.user = &use.call;
    json_t *list = json_array();
    frontier.user = &list;
    outflank_result result = {.size = sizeof result};
    outflank_store *store = store_call_begin(&use, 0);
    outflank_status status =
        outflank_store_frontier(store, use.call.solver, &position, &request, &frontier, &result);
    return answer(&use, status, list);
}

PyMethodDef store_functions[] = {
    FUNCTION(store_open),    FUNCTION(store_status),   FUNCTION(store_lookup),
    FUNCTION(store_export),  FUNCTION(store_import),   FUNCTION(store_drop),
    FUNCTION(store_salvage), FUNCTION(store_frontier), END_OF_FUNCTIONS};
