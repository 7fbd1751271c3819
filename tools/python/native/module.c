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
        PyList_SET_ITEM(list, index, item);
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
    if (module && (PyModule_AddFunctions(module, reading_functions) < 0 ||
                   PyModule_AddFunctions(module, analysis_functions) < 0 ||
                   PyModule_AddFunctions(module, certificate_functions) < 0 ||
                   PyModule_AddFunctions(module, estimating_functions) < 0 ||
                   PyModule_AddFunctions(module, predicting_functions) < 0 ||
                   PyModule_AddFunctions(module, solving_functions) < 0 ||
                   PyModule_AddStringConstant(module, "version", outflank_version()) < 0))
        Py_CLEAR(module);
    return module;
}
