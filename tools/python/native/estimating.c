#include "call.h"

static void report_estimate(const outflank_progress *progress, void *call) {
    call_report(call, "()"); /* only so that Ctrl-C is seen */
    (void)progress;
}

static PyObject *from_move_estimate(outflank_move_estimate estimate) {
    return Py_BuildValue("idddii", estimate.move, estimate.value, estimate.lower, estimate.upper,
                         estimate.depth, estimate.confidence);
}

static PyObject *native_estimate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {.progress = Py_None};
    outflank_position position;
    outflank_estimate_request request = {
        .size = sizeof request, .progress = report_estimate, .user = &call};
    if (!PyArg_ParseTuple(arguments, "O&O&Iiid", to_solver, &call.solver, to_position, &position,
                          &request.flags, &request.depth, &request.confidence, &request.time_limit))
        return NULL;
    outflank_estimation found = {.size = sizeof found};
    call_begin(&call);
    if (!call_end(&call, outflank_estimate(call.solver, &position, &request, &found)))
        return NULL;
    PyObject *moves = PyList_New(found.move_count);
    for (int i = 0; moves && i < found.move_count; i++)
        moves = put_in_list(moves, i, from_move_estimate(found.moves[i]));
    return Py_BuildValue("NNKd", from_move_estimate(found.best), moves,
                         (unsigned long long)found.nodes, found.seconds);
}

PyMethodDef estimating_functions[] = {FUNCTION(estimate), END_OF_FUNCTIONS};
