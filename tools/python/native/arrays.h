/* NumPy arrays with one row for each position, borrowed by name from a dict that keeps them alive.
 */
#ifndef OUTFLANK_PYTHON_ARRAYS_H
#define OUTFLANK_PYTHON_ARRAYS_H

#include "native.h"

typedef enum Access { READING, WRITING } Access;

typedef struct Arrays {
    PyObject *by_name;
    Py_ssize_t count;
} Arrays;

/* Null if it is absent, or if an exception is set. `width` is its bytes for each position. */
void *borrow(Arrays *arrays, const char *name, size_t width, Access access);

PyObject *none_unless_raised(void);

#endif
