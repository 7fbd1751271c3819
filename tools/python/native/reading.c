#include "native.h"

static const char reader_name[] = "outflank.reader";

static PyObject *known_moves(const outflank_record *record) {
    PyObject *list = PyList_New(record->known_count);
    for (int i = 0; list && i < record->known_count; i++)
        list = put_in_list(list, i,
                           Py_BuildValue("ii", record->known[i].move, record->known[i].score));
    return list;
}

static PyObject *from_record(const outflank_record *record) {
    PyObject *score =
        Py_BuildValue(record->flags & OUTFLANK_RECORD_SCORE ? "i" : "", record->score);
    PyObject *window = Py_BuildValue(record->flags & OUTFLANK_RECORD_WINDOW ? "ii" : "",
                                     record->window_lower, record->window_upper);
    return Py_BuildValue("NNy#NNNs{ssssssssss}", from_position(&record->position),
                         from_position(&record->start), record->plies,
                         (Py_ssize_t)record->ply_count, score, known_moves(record), window,
                         record->id, "name", record->name, "black", record->black_name, "white",
                         record->white_name, "event", record->event, "date", record->date);
}

bool parse_record(const char *text, outflank_record *record) {
    outflank_status status = outflank_parse(text, NULL, record);
    if (status == OUTFLANK_ERROR_MEMORY)
        raise_status(status);
    else if (status != OUTFLANK_OK)
        PyErr_Format(PyExc_ValueError, "%s", record->error);
    return status == OUTFLANK_OK;
}

static PyObject *native_parse(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *text = NULL;
    outflank_record record = {.size = sizeof record};
    if (!PyArg_ParseTuple(arguments, "s", &text) || !parse_record(text, &record))
        return NULL;
    outflank_record_select(&record, OUTFLANK_LAST_POSITION);
    return from_position(&record.position);
}

static void close_reader(PyObject *capsule) {
    outflank_reader_close(PyCapsule_GetPointer(capsule, reader_name));
}

static PyObject *native_open_reader(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    const char *format_name = NULL;
    PyObject *given_start = NULL;
    outflank_position start;
    outflank_reader_options options = {.size = sizeof options};
    if (!PyArg_ParseTuple(arguments, "ysOzzz", &path, &format_name, &given_start, &options.side,
                          &options.columns, &options.encoding) ||
        (given_start != Py_None && !to_position(given_start, &start)))
        return NULL;
    outflank_format format = OUTFLANK_FORMAT_AUTO;
    if (outflank_format_from_name(format_name, &format) != OUTFLANK_OK)
        return PyErr_Format(PyExc_ValueError, "unknown format '%s'", format_name);
    options.format = format;
    options.start = given_start == Py_None ? NULL : &start;
    outflank_reader *reader = NULL;
    PyThreadState *thread = PyEval_SaveThread();
    outflank_status status = outflank_reader_open_path(path, &options, &reader);
    PyEval_RestoreThread(thread);
    if (status == OUTFLANK_ERROR_IO)
        return PyErr_SetFromErrnoWithFilename(PyExc_OSError, path);
    if (status == OUTFLANK_ERROR_UNSUPPORTED)
        return PyErr_Format(PyExc_LookupError, "unknown encoding '%s'", options.encoding);
    if (status == OUTFLANK_ERROR_ARGUMENT)
        return PyErr_Format(PyExc_ValueError,
                            "side is 'X' or 'O', and columns has names for board, "
                            "side, moves, id, lower, upper or score");
    if (status != OUTFLANK_OK)
        return raise_status(status);
    PyObject *capsule = PyCapsule_New(reader, reader_name, close_reader);
    if (!capsule)
        outflank_reader_close(reader);
    return capsule;
}

static PyObject *native_next_record(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule = NULL;
    int empties = 0;
    if (!PyArg_ParseTuple(arguments, "Oi", &capsule, &empties))
        return NULL;
    outflank_reader *reader = PyCapsule_GetPointer(capsule, reader_name);
    if (!reader)
        return NULL;
    outflank_record record = {.size = sizeof record};
    outflank_status status = OUTFLANK_OK;
    for (bool is_left_out = true; is_left_out;) {
        PyThreadState *thread = PyEval_SaveThread();
        status = outflank_reader_next(reader, &record);
        is_left_out =
            status == OUTFLANK_OK && outflank_record_select(&record, empties) == OUTFLANK_END;
        PyEval_RestoreThread(thread);
        if (record.note[0] && PyErr_WarnFormat(PyExc_UserWarning, 2, "line %llu: %s",
                                               (unsigned long long)record.line, record.note) != 0)
            return NULL;
    }
    if (status == OUTFLANK_END)
        Py_RETURN_NONE;
    if (status == OUTFLANK_ERROR_MEMORY)
        return raise_status(status);
    if (status == OUTFLANK_ERROR_IO)
        return PyErr_Format(PyExc_OSError, "%s", record.error);
    if (status != OUTFLANK_OK)
        return Py_BuildValue("Ks", (unsigned long long)record.line, record.error);
    return Py_BuildValue("KN", (unsigned long long)record.line, from_record(&record));
}

PyMethodDef reading_functions[] = {FUNCTION(parse), FUNCTION(open_reader), FUNCTION(next_record),
                                   END_OF_FUNCTIONS};
