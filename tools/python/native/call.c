#include "call.h"

void call_begin(Call *call) {
    call->thread = PyEval_SaveThread();
}

void call_report(Call *call, const char *format, ...) {
    if (call->raised)
        return;
    PyEval_RestoreThread(call->thread);
    if (PyErr_CheckSignals() == 0 && format && call->progress != Py_None) {
        va_list values;
        va_start(values, format);
        PyObject *arguments = Py_VaBuildValue(format, values);
        va_end(values);
        Py_XDECREF(arguments ? PyObject_CallObject(call->progress, arguments) : NULL);
        Py_XDECREF(arguments);
    }
    call->raised = PyErr_Occurred();
    call->thread = PyEval_SaveThread();
    if (call->raised)
        outflank_cancel(call->solver);
}

bool call_go_on(Call *call) {
    call_report(call, NULL);
    return !call->raised;
}

bool call_end(Call *call, outflank_status status) {
    PyEval_RestoreThread(call->thread);
    if (status != OUTFLANK_ERROR_BUSY) /* a cancel is then meant for the other call */
        outflank_resume(call->solver);
    if (!call->raised && status != OUTFLANK_OK)
        raise_status(status);
    return !call->raised && status == OUTFLANK_OK;
}
