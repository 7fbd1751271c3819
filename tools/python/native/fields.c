#include "fields.h"

static PyObject *convert(json_t *value);

static PyObject *convert_array(const json_t *array) {
    PyObject *list = PyList_New((Py_ssize_t)json_array_size(array));
    for (size_t i = 0; list && i < json_array_size(array); i++)
        list = put_in_list(list, (Py_ssize_t)i, convert(json_array_get(array, i)));
    return list;
}

static PyObject *convert_object(json_t *object) {
    PyObject *dict = PyDict_New();
    for (void *at = json_object_iter(object); dict && at; at = json_object_iter_next(object, at)) {
        PyObject *member = convert(json_object_iter_value(at));
        if (!member || PyDict_SetItemString(dict, json_object_iter_key(at), member) < 0)
            Py_CLEAR(dict);
        Py_XDECREF(member);
    }
    return dict;
}

static PyObject *convert(json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return convert_object(value);
    case JSON_ARRAY:
        return convert_array(value);
    case JSON_STRING:
        return PyUnicode_FromString(json_string_value(value));
    case JSON_INTEGER:
        return PyLong_FromLongLong(json_integer_value(value));
    case JSON_REAL:
        return PyFloat_FromDouble(json_real_value(value));
    case JSON_NULL:
        return Py_BuildValue("");
    default:
        return PyBool_FromLong(json_is_true(value));
    }
}

PyObject *from_json(json_t *value) {
    PyObject *converted = value ? convert(value) : PyErr_NoMemory();
    json_decref(value);
    return converted;
}
