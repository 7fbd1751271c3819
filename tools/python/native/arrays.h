/* NumPy arrays with one row for each position, borrowed by name from a dict. */
#ifndef OUTFLANK_PYTHON_ARRAYS_H
#define OUTFLANK_PYTHON_ARRAYS_H

#include "native.h"

enum { MOST_ARRAYS = 16 };

typedef struct Arrays {
    PyObject *by_name;
    Py_ssize_t count;
    Py_buffer views[MOST_ARRAYS];
    int borrowed;
} Arrays;

/* Null if it is absent, or if an exception is set. `width` is its bytes for each position. */
void *borrow(Arrays *arrays, const char *name, size_t width, int access);

/* Returns None, or null if an exception is set. */
PyObject *give_back(Arrays *arrays);

#endif
