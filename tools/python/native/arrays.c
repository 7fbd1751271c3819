#include "arrays.h"

/* The stable ABI has no buffers before Python 3.11, so this goes by NumPy's own description. */
void *borrow(Arrays *arrays, const char *name, size_t width, Access access) {
    PyObject *array = PyErr_Occurred() ? NULL : PyDict_GetItemString(arrays->by_name, name);
    PyObject *interface = array ? PyObject_GetAttrString(array, "__array_interface__") : NULL;
    PyObject *bytes = interface ? PyObject_GetAttrString(array, "nbytes") : NULL;
    unsigned long long address = 0;
    int read_only = 0;
    if (bytes &&
        PyArg_ParseTuple(PyDict_GetItemString(interface, "data"), "Kp", &address, &read_only) &&
        (PyLong_AsSsize_t(bytes) / (Py_ssize_t)width != arrays->count ||
         PyDict_GetItemString(interface, "strides") != Py_None || (read_only && access == WRITING)))
        PyErr_Format(PyExc_ValueError, "%s has the wrong length or layout", name);
    Py_XDECREF(bytes);
    Py_XDECREF(interface);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return PyErr_Occurred() ? NULL : (void *)(uintptr_t)address;
}

PyObject *none_unless_raised(void) {
    if (PyErr_Occurred())
        return NULL;
    Py_RETURN_NONE;
}

/* Does to each position, in place, what the arrays that are present ask for, in their order here.
 */
static PyObject *native_map_positions(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Arrays arrays = {0};
    if (!PyArg_ParseTuple(arguments, "nO!", &arrays.count, &PyDict_Type, &arrays.by_name))
        return NULL;
    uint64_t *black = borrow(&arrays, "black", sizeof *black, WRITING);
    uint64_t *white = borrow(&arrays, "white", sizeof *white, WRITING);
    uint8_t *side = borrow(&arrays, "side", 1, WRITING);
    const uint8_t *move = borrow(&arrays, "move", 1, READING);
    uint8_t *symmetry = borrow(&arrays, "symmetry", 1, WRITING);
    uint64_t *legal = borrow(&arrays, "legal", sizeof *legal, WRITING);
    for (Py_ssize_t i = 0; black && white && side && i < arrays.count; i++) {
        outflank_position position = {black[i], white[i], side[i]};
        outflank_status status = outflank_check_position(&position);
        if (status == OUTFLANK_OK && move)
            status = outflank_play(&position, move[i]);
        if (status != OUTFLANK_OK) {
            PyErr_Format(PyExc_ValueError, "position %zd: %s", i, outflank_status_text(status));
            break;
        }
        if (symmetry)
            symmetry[i] = (uint8_t)outflank_transform(&position, (outflank_symmetry)symmetry[i]);
        if (legal)
            legal[i] = outflank_legal_moves(&position);
        black[i] = position.black;
        white[i] = position.white;
        side[i] = (uint8_t)position.side;
    }
    return none_unless_raised();
}

PyMethodDef array_functions[] = {FUNCTION(map_positions), END_OF_FUNCTIONS};
