/* Results cross to Python as the library's encoder gives them: a dict of the fields of `--json`. */
#ifndef OUTFLANK_PYTHON_FIELDS_H
#define OUTFLANK_PYTHON_FIELDS_H

#include "native.h"

#include "io/encode/results.h"

/* Takes the value over. Null raises MemoryError. */
PyObject *from_json(json_t *value);

#endif
