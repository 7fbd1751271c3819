/* A long call into the library. It runs without the GIL, and takes that back at each progress
 * report to run Python's signal handlers. An exception, such as Ctrl-C's, cancels the call. */
#ifndef OUTFLANK_PYTHON_CALL_H
#define OUTFLANK_PYTHON_CALL_H

#include "native.h"

typedef struct Call {
    outflank_solver *solver;
    PyObject *progress; /* a callable, or None */
    PyThreadState *thread;
    bool raised;
} Call;

void call_begin(Call *call);

/* Passes the tuple that Py_BuildValue makes to `progress`. */
void call_report(Call *call, const char *format, ...);

/* Runs the signal handlers without a report. False once the call is to stop. */
bool call_go_on(Call *call);

/* False if an exception is set. */
bool call_end(Call *call, outflank_status status);

#endif
