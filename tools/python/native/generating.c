#include "call.h"

static const char generator_name[] = "outflank.generator";

static int to_generator(PyObject *capsule, void *generator) {
    *(outflank_generator **)generator = PyCapsule_GetPointer(capsule, generator_name);
    return *(outflank_generator **)generator != NULL;
}

static void destroy_generator(PyObject *capsule) {
    outflank_generator_destroy(PyCapsule_GetPointer(capsule, generator_name));
}

static PyObject *native_create_generator(PyObject *Py_UNUSED(module), PyObject *arguments) {
    outflank_generation options = {.size = sizeof options};
    unsigned long long seed = 0;
    unsigned long long flags = 0;
    if (!PyArg_ParseTuple(arguments, "KK(ii)i(ii)i", &seed, &flags, &options.fewest_empties,
                          &options.most_empties, &options.kind, &options.least_margin,
                          &options.most_margin, &options.per_game))
        return NULL;
    options.seed = seed;
    options.flags = flags;
    outflank_generator *generator = NULL;
    outflank_status status = outflank_generator_create(&options, &generator);
    if (status != OUTFLANK_OK)
        return raise_status(status);
    PyObject *capsule = PyCapsule_New(generator, generator_name, destroy_generator);
    if (!capsule)
        outflank_generator_destroy(generator);
    return capsule;
}

static PyObject *native_add_game(PyObject *Py_UNUSED(module), PyObject *arguments) {
    outflank_generator *generator = NULL;
    outflank_solver *solver = NULL;
    outflank_record game = {.size = sizeof game};
    const char *plies = NULL;
    Py_ssize_t count = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&y#", to_generator, &generator, to_solver, &solver,
                          to_position, &game.start, &plies, &count))
        return NULL;
    if (count > OUTFLANK_MAX_PLIES)
        return raise_status(OUTFLANK_ERROR_MOVE);
    memcpy(game.plies, plies, game.ply_count = (int32_t)count);
    outflank_status status = outflank_generator_add_game(generator, solver, &game);
    if (status != OUTFLANK_OK)
        return raise_status(status);
    Py_RETURN_NONE;
}

/* Gives the bytes of some outflank_generated, and none at the end. */
static PyObject *native_generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    enum { AT_A_TIME = 1024 };
    outflank_generator *generator = NULL;
    Call call = {.progress = Py_None};
    Py_ssize_t most = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&n", to_generator, &generator, to_solver, &call.solver,
                          &most))
        return NULL;
    outflank_generated positions[AT_A_TIME];
    size_t count = 0;
    call_begin(&call);
    outflank_status status = outflank_generate(generator, call.solver, positions,
                                               most < AT_A_TIME ? most : AT_A_TIME, &count);
    if (!call_end(&call, status == OUTFLANK_END ? OUTFLANK_OK : status))
        return NULL;
    return PyBytes_FromStringAndSize((const char *)positions, count * sizeof *positions);
}

PyMethodDef generating_functions[] = {FUNCTION(create_generator), FUNCTION(add_game),
                                      FUNCTION(generate), END_OF_FUNCTIONS};
