#include "arrays.h"

void *borrow(Arrays *arrays, const char *name, size_t width, int access) {
    PyObject *array = PyErr_Occurred() ? NULL : PyDict_GetItemString(arrays->by_name, name);
    Py_buffer *view = &arrays->views[arrays->borrowed];
    if (!array || PyObject_GetBuffer(array, view, access) < 0)
        return NULL;
    arrays->borrowed++;
    if (view->len / (Py_ssize_t)width != arrays->count)
        return PyErr_Format(PyExc_ValueError, "%s has the wrong length", name);
    return view->buf;
}

PyObject *give_back(Arrays *arrays) {
    while (arrays->borrowed > 0)
        PyBuffer_Release(&arrays->views[--arrays->borrowed]);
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
    uint64_t *black = borrow(&arrays, "black", sizeof *black, PyBUF_WRITABLE);
    uint64_t *white = borrow(&arrays, "white", sizeof *white, PyBUF_WRITABLE);
    uint8_t *side = borrow(&arrays, "side", 1, PyBUF_WRITABLE);
    const uint8_t *move = borrow(&arrays, "move", 1, PyBUF_SIMPLE);
    uint8_t *symmetry = borrow(&arrays, "symmetry", 1, PyBUF_WRITABLE);
    uint64_t *legal = borrow(&arrays, "legal", sizeof *legal, PyBUF_WRITABLE);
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
    return give_back(&arrays);
}

PyMethodDef array_functions[] = {FUNCTION(map_positions), END_OF_FUNCTIONS};
