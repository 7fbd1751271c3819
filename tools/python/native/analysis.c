#include "io/encode/analysis.h"
#include "call.h"
#include "fields.h"

static PyObject *native_parse_game(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *text = NULL;
    outflank_record game = {.size = sizeof game};
    if (!PyArg_ParseTuple(arguments, "s", &text) || !parse_record(text, &game))
        return NULL;
    return Py_BuildValue("Ny#", from_position(&game.start), game.plies, (Py_ssize_t)game.ply_count);
}

static int to_plies(PyObject *bytes, void *target) {
    outflank_record *game = target;
    const char *plies = NULL;
    Py_ssize_t count = 0;
    if (!PyArg_Parse(bytes, "y#", &plies, &count))
        return 0;
    if (count > OUTFLANK_MAX_PLIES) {
        raise_status(OUTFLANK_ERROR_LIMIT);
        return 0;
    }
    memcpy(game->plies, plies, (size_t)count);
    game->ply_count = (int32_t)count;
    return 1;
}

/* The position and the scores of its moves, which `analyze --json` leaves out of a ply. */
static PyObject *from_step(const outflank_step *step) {
    return Py_BuildValue("Ny#", from_position(&step->position), step->move_scores,
                         (Py_ssize_t)sizeof step->move_scores);
}

static void report_analysis(int empties, double seconds, void *call) {
    (void)seconds;
    call_report(call, "(i)", empties);
}

static PyObject *native_analyze(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    outflank_record game = {.size = sizeof game};
    int empties = 0;
    outflank_analysis_request request = {
        .size = sizeof request, .progress = report_analysis, .user = &call};
    if (!PyArg_ParseTuple(arguments, "O&O&O&iIOdi", to_solver, &call.solver, to_position,
                          &game.start, to_plies, &game, &empties, &request.flags, &call.progress,
                          &request.time_limit, &request.from_move))
        return NULL;
    outflank_analysis analysis = {.size = sizeof analysis};
    call_begin(&call);
    outflank_status status = outflank_analyze(call.solver, &game, empties, &request, &analysis);
    if (!call_end(&call, status == OUTFLANK_STOPPED ? OUTFLANK_OK : status))
        return NULL;
    int first = analysis.analysed_from;
    PyObject *plies = PyList_New(first < analysis.ply_count ? analysis.ply_count - first : 0);
    for (int ply = first; plies && ply < analysis.ply_count; ply++)
        plies = put_in_list(plies, ply - first, from_step(&analysis.steps[ply]));
    return Py_BuildValue("NNi", from_json(encode_analysis(&analysis)), plies,
                         analysis.decisive_ply - first);
}

static PyObject *native_find_puzzle(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {.progress = Py_None};
    outflank_position position;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_solver, &call.solver, to_position, &position))
        return NULL;
    outflank_puzzle puzzle = {.size = sizeof puzzle};
    call_begin(&call);
    outflank_status status = outflank_find_puzzle(call.solver, &position, &puzzle);
    if (!call_end(&call, status == OUTFLANK_END ? OUTFLANK_OK : status))
        return NULL;
    if (status == OUTFLANK_END)
        Py_RETURN_NONE;
    return from_json(encode_puzzle(&puzzle));
}

PyMethodDef analysis_functions[] = {FUNCTION(find_puzzle), FUNCTION(parse_game), FUNCTION(analyze),
                                    END_OF_FUNCTIONS};
