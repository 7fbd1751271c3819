#include "arrays.h"
#include "call.h"
#include "fields.h"
#include "store_call.h"

static const char solver_name[] = "outflank.solver";

int to_solver(PyObject *capsule, void *solver) {
    *(outflank_solver **)solver = PyCapsule_GetPointer(capsule, solver_name);
    return *(outflank_solver **)solver != NULL;
}

int to_request(PyObject *tuple, void *target) {
    outflank_request *request = target;
    *request = (outflank_request){.size = sizeof *request};
    return PyArg_Parse(tuple, "(Iiid)", &request->flags, &request->window_lower,
                       &request->window_upper, &request->time_limit);
}

static void destroy_solver(PyObject *capsule) {
    outflank_solver_destroy(PyCapsule_GetPointer(capsule, solver_name));
}

static PyObject *native_create_solver(PyObject *Py_UNUSED(module), PyObject *arguments) {
    outflank_config config = {.size = sizeof config};
    long long hash_bytes = 0;
    const char *weights = NULL;
    Py_ssize_t weights_size = 0;
    int repeatable = 0;
    if (!PyArg_ParseTuple(arguments, "iLiiz#p", &config.threads, &hash_bytes, &config.bind,
                          &config.isa, &weights, &weights_size, &repeatable))
        return NULL;
    config.hash_bytes = (uint64_t)hash_bytes;
    config.weights = weights;
    config.weights_size = (size_t)weights_size;
    outflank_solver *solver = NULL;
    outflank_status status = repeatable ? outflank_make_repeatable(&config) : OUTFLANK_OK;
    if (status == OUTFLANK_OK)
        status = outflank_solver_create(&config, &solver);
    if (status != OUTFLANK_OK)
        return raise_status(status);
    PyObject *capsule = PyCapsule_New(solver, solver_name, destroy_solver);
    if (!capsule)
        outflank_solver_destroy(solver);
    return capsule;
}

static PyObject *native_default_config(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    outflank_solver *solver = NULL;
    outflank_config config = {.size = sizeof config};
    outflank_status status = outflank_solver_create(NULL, &solver);
    if (status == OUTFLANK_OK)
        status = outflank_solver_config(solver, &config);
    outflank_solver_destroy(solver);
    if (status != OUTFLANK_OK)
        return raise_status(status);
    return Py_BuildValue("iK", config.threads, (unsigned long long)config.hash_bytes);
}

static PyObject *native_cancel(PyObject *Py_UNUSED(module), PyObject *arguments) {
    outflank_solver *solver = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", to_solver, &solver))
        return NULL;
    outflank_cancel(solver);
    Py_RETURN_NONE;
}

static PyObject *from_progress(void *progress) {
    return from_json(encode_progress(progress));
}

static void report_solve(const outflank_progress *progress, void *call) {
    call_report(call, "(O&)", from_progress, progress);
}

static PyObject *native_solve(PyObject *Py_UNUSED(module), PyObject *arguments) {
    StoreCall use = {0};
    Call *call = &use.call;
    outflank_position position;
    outflank_request request;
    if (!PyArg_ParseTuple(arguments, "O&O&O&OO&d", to_solver, &call->solver, to_position, &position,
                          to_request, &request, &call->progress, to_store_call, &use,
                          &use.options.job_seconds))
        return NULL;
    request.progress = report_solve;
    request.user = call;
    outflank_result result = {.size = sizeof result};
    bool done;
    if (use.path) {
        outflank_store *store = store_call_begin(&use, 0);
        done = store_call_end(
            &use, outflank_store_solve(store, call->solver, &position, &request, &result));
    } else {
        call_begin(call);
        done = call_end(call, outflank_solve(call->solver, &position, &request, &result));
    }
    if (!done)
        return NULL;
    return from_json(with_members(encode_result_estimate(&result),
                                  encode_result(&position, &result, request.flags)));
}

static void borrow_all(Arrays *arrays, outflank_batch *batch) {
    batch->count = (size_t)arrays->count;
    batch->black = borrow(arrays, "black", sizeof(uint64_t), READING);
    batch->white = borrow(arrays, "white", sizeof(uint64_t), READING);
    batch->side = borrow(arrays, "side", 1, READING);
    batch->window_lower = borrow(arrays, "window_lower", 1, READING);
    batch->window_upper = borrow(arrays, "window_upper", 1, READING);
    batch->outcome = borrow(arrays, "outcome", 1, WRITING);
    batch->lower = borrow(arrays, "lower", 1, WRITING);
    batch->upper = borrow(arrays, "upper", 1, WRITING);
    batch->estimate = borrow(arrays, "estimate", 1, WRITING);
    batch->move = borrow(arrays, "move", 1, WRITING);
    batch->nodes = borrow(arrays, "nodes", sizeof(uint64_t), WRITING);
    batch->pv = borrow(arrays, "pv", OUTFLANK_MAX_PLIES, WRITING);
    batch->move_lower = borrow(arrays, "move_lower", 64, WRITING);
    batch->move_upper = borrow(arrays, "move_upper", 64, WRITING);
    batch->best_moves = borrow(arrays, "best_moves", sizeof(uint64_t), WRITING);
}

static void report_batch(size_t done, void *call) {
    call_report(call, "(n)", (Py_ssize_t)done);
}

static void run_batch(Call *call, const outflank_batch *batch, const outflank_request *request) {
    size_t refused = SIZE_MAX;
    call_begin(call);
    outflank_status status = outflank_solve_batch(call->solver, batch, request, &refused);
    /* After Solver.cancel, the arrays say what is missing. */
    if (!call_end(call, status == OUTFLANK_STOPPED ? OUTFLANK_OK : status) && refused != SIZE_MAX)
        PyErr_Format(PyExc_ValueError, "position %zu: %s", refused,
                     status == OUTFLANK_ERROR_POSITION ? outflank_status_text(status)
                                                       : "its window is empty");
}

static PyObject *native_solve_batch(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    Arrays arrays = {0};
    outflank_request request;
    if (!PyArg_ParseTuple(arguments, "O&nO!O&O", to_solver, &call.solver, &arrays.count,
                          &PyDict_Type, &arrays.by_name, to_request, &request, &call.progress))
        return NULL;
    outflank_batch batch = {.size = sizeof batch, .progress = report_batch, .user = &call};
    borrow_all(&arrays, &batch);
    if (!PyErr_Occurred())
        run_batch(&call, &batch, &request);
    return none_unless_raised();
}

static void report_perft(const outflank_perft_progress *progress, void *call) {
    call_report(call, "(d)", progress->fraction);
}

static PyObject *native_perft(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {.progress = Py_None};
    outflank_position position;
    outflank_perft_request request = {
        .size = sizeof request, .progress = report_perft, .user = &call};
    if (!PyArg_ParseTuple(arguments, "O&O&ii", to_solver, &call.solver, to_position, &position,
                          &request.depth, &request.rule))
        return NULL;
    outflank_perft_result result = {.size = sizeof result};
    call_begin(&call);
    if (!call_end(&call, outflank_perft(call.solver, &position, &request, &result)))
        return NULL;
    char digits[OUTFLANK_COUNT_TEXT_SIZE];
    outflank_count_text(result.count, digits);
    return PyLong_FromString(digits, NULL, 10);
}

PyMethodDef solving_functions[] = {
    FUNCTION(create_solver), FUNCTION(default_config), FUNCTION(cancel), FUNCTION(solve),
    FUNCTION(solve_batch),   FUNCTION(perft),          END_OF_FUNCTIONS};
