#include "call.h"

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

static PyObject *from_step(const outflank_step *step) {
    return Py_BuildValue("NiiiiiiNy#Ny#y#", from_position(&step->position), step->number,
                         step->move, step->score, step->best_move, step->best_score, step->loss,
                         PyBool_FromLong(step->changes_result), step->move_scores,
                         (Py_ssize_t)sizeof step->move_scores, PyBool_FromLong(step->exact),
                         step->line + 1, (Py_ssize_t)step->line_length - 1, step[1].line,
                         (Py_ssize_t)step[1].line_length);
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
    if (!PyArg_ParseTuple(arguments, "O&O&O&iIOd", to_solver, &call.solver, to_position,
                          &game.start, to_plies, &game, &empties, &request.flags, &call.progress,
                          &request.time_limit))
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
    return Py_BuildValue("NNiiiKd", PyBool_FromLong(status == OUTFLANK_OK), plies,
                         analysis.lost[OUTFLANK_BLACK], analysis.lost[OUTFLANK_WHITE],
                         analysis.decisive_ply - first, (unsigned long long)analysis.nodes,
                         analysis.seconds);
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
    return Py_BuildValue("iiy#", puzzle.score, puzzle.difficulty, puzzle.pv,
                         (Py_ssize_t)puzzle.pv_length);
}

PyMethodDef analysis_functions[] = {FUNCTION(find_puzzle), FUNCTION(parse_game), FUNCTION(analyze),
                                    END_OF_FUNCTIONS};
