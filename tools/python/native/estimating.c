#include "call.h"
#include "fields.h"

static void report_estimate(const outflank_progress *progress, void *call) {
    call_report(call, "()"); /* only so that Ctrl-C is seen */
    (void)progress;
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
    return from_json(encode_estimation(&found, request.flags));
}

PyMethodDef estimating_functions[] = {FUNCTION(estimate), END_OF_FUNCTIONS};
