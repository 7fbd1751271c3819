/* The C half of the Python package: thin calls into the library. outflank/_native.pyi gives their
 * signatures. A position crosses as the tuple (black, white, side). */
#ifndef OUTFLANK_PYTHON_NATIVE_H
#define OUTFLANK_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x03090000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <outflank.h>
#include <stdlib.h>
#include <string.h>

/* From Python 3.12 these macros take no reference, whatever Py_LIMITED_API says, because their
 * objects are immortal there. The same wheel must run on Pythons that still count them. */
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED
#define Py_RETURN_NONE return Py_BuildValue("O", Py_None)
#define Py_RETURN_TRUE return Py_BuildValue("O", Py_True)
#define Py_RETURN_FALSE return Py_BuildValue("O", Py_False)
#define Py_RETURN_NOTIMPLEMENTED return Py_BuildValue("O", Py_NotImplemented)

/* Raises the exception that suits a status, and returns null. */
PyObject *raise_status(outflank_status status);
PyObject *raise_message(outflank_status status, const char *message);

/* Converters for "O&". An invalid position is refused. */
int to_solver(PyObject *capsule, void *solver);
int to_request(PyObject *tuple, void *target);
int to_position(PyObject *tuple, void *position);
PyObject *from_position(const outflank_position *position);

/* False if an exception is set. */
bool parse_record(const char *text, outflank_record *record);

/* Sets list[index] and returns the list. If either is null, releases both and returns null. */
PyObject *put_in_list(PyObject *list, Py_ssize_t index, PyObject *item);

extern PyMethodDef analysis_functions[];
extern PyMethodDef array_functions[];
extern PyMethodDef generating_functions[];
extern PyMethodDef certificate_functions[];
extern PyMethodDef estimating_functions[];
extern PyMethodDef predicting_functions[];
extern PyMethodDef rules_functions[];
extern PyMethodDef reading_functions[];
extern PyMethodDef solving_functions[];
extern PyMethodDef store_functions[];
extern PyMethodDef testing_functions[];

#define FUNCTION(name) \
    { #name, native_##name, METH_VARARGS, NULL }
#define END_OF_FUNCTIONS \
    { NULL, NULL, 0, NULL }

#endif
