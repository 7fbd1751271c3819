#include "native.h"

static PyObject *exception_for(outflank_status status) {
    switch (status) {
    case OUTFLANK_ERROR_MEMORY:
        return PyExc_MemoryError;
    case OUTFLANK_ERROR_IO:
    case OUTFLANK_ERROR_THREADS:
        return PyExc_OSError;
    case OUTFLANK_STOPPED:
    case OUTFLANK_ERROR_BUSY:
    case OUTFLANK_ERROR_CONTRADICTION:
        return PyExc_RuntimeError;
    default:
        return PyExc_ValueError;
    }
}

PyObject *raise_message(outflank_status status, const char *message) {
    return PyErr_Format(exception_for(status), "%s", message);
}

PyObject *raise_status(outflank_status status) {
    return raise_message(status, outflank_status_text(status));
}

PyObject *put_in_list(PyObject *list, Py_ssize_t index, PyObject *item) {
    if (list && item) {
        PyList_SetItem(list, index, item);
        return list;
    }
    Py_XDECREF(list);
    Py_XDECREF(item);
    return NULL;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "outflank._native",
                                     .m_size = -1, .m_methods = rules_functions};
    PyObject *module = PyModule_Create(&definition);
    PyMethodDef *const tables[] = {
        reading_functions,    analysis_functions,   array_functions,      certificate_functions,
        estimating_functions, generating_functions, predicting_functions, solving_functions,
        store_functions,      testing_functions};
    for (size_t i = 0; module && i < Py_ARRAY_LENGTH(tables); i++)
        if (PyModule_AddFunctions(module, tables[i]) < 0)
            Py_CLEAR(module);
    if (module && PyModule_AddStringConstant(module, "version", outflank_version()) < 0)
        Py_CLEAR(module);
    return module;
}
