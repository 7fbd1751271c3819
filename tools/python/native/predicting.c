#include "call.h"
#include "fields.h"

static PyObject *native_predict(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {.progress = Py_None};
    outflank_position position;
    outflank_request request;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_solver, &call.solver, to_position, &position,
                          to_request, &request))
        return NULL;
    outflank_prediction prediction = {.size = sizeof prediction};
    call_begin(&call);
    if (!call_end(&call, outflank_predict(call.solver, &position, &request, &prediction)))
        return NULL;
    return from_json(encode_prediction(&prediction, true));
}

PyMethodDef predicting_functions[] = {FUNCTION(predict), END_OF_FUNCTIONS};
