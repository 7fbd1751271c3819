/* The tester, with a Python object for its client: see Program in outflank/_testing.py. */
#include "call.h"
#include "fields.h"

#include "io/encode/testing.h"

typedef struct Test {
    Call call;
    PyObject *program;
    outflank_tester *tester;
} Test;

/* Calls a method of the program with the GIL, and copies the bytes that it returns. Gives their
 * number, or -1 for None. An exception cancels the test. */
static ptrdiff_t call_program(Test *test, char *reply, size_t capacity, const char *method,
                              const char *format, ...) {
    PyObject *kind, *earlier, *traceback;
    PyEval_RestoreThread(test->call.thread);
    PyErr_Fetch(&kind, &earlier, &traceback);
    va_list values;
    va_start(values, format);
    PyObject *arguments = Py_VaBuildValue(format, values);
    va_end(values);
    PyObject *result =
        arguments ? PyObject_CallMethod(test->program, method, "O", arguments) : NULL;
    ptrdiff_t length = result && PyBytes_Check(result) ? PyBytes_Size(result) : -1;
    length = length > (ptrdiff_t)capacity ? (ptrdiff_t)capacity : length;
    if (length > 0)
        memcpy(reply, PyBytes_AsString(result), (size_t)length);
    Py_XDECREF(arguments);
    Py_XDECREF(result);
    if (kind)
        PyErr_Restore(kind, earlier, traceback);
    test->call.raised = PyErr_Occurred();
    test->call.thread = PyEval_SaveThread();
    if (test->call.raised)
        outflank_cancel(test->call.solver);
    return length;
}

static bool start(void *test) {
    call_program(test, NULL, 0, "start", "()");
    return !((Test *)test)->call.raised;
}

static bool send_bytes(void *test, const char *bytes, size_t length) {
    return call_program(test, NULL, 0, "send", "(y#)", bytes, (Py_ssize_t)length) == 0;
}

static ptrdiff_t receive(void *test, char *buffer, size_t capacity, int milliseconds) {
    return call_program(test, buffer, capacity, "receive", "(ni)", (Py_ssize_t)capacity,
                        milliseconds);
}

static bool has_ended(void *test, char how[OUTFLANK_ENDING_SIZE]) {
    ptrdiff_t length = call_program(test, how, OUTFLANK_ENDING_SIZE - 1, "ending", "()");
    if (length >= 0)
        how[length] = '\0';
    return length >= 0;
}

static void stop(void *test, int milliseconds) {
    call_program(test, NULL, 0, "stop", "(i)", milliseconds);
}

/* These two are only so that Ctrl-C is seen. */
static void report_test(const outflank_test_progress *progress, void *call) {
    (void)progress;
    call_go_on(call);
}

static void report_count(const outflank_perft_progress *progress, void *call) {
    (void)progress;
    call_go_on(call);
}

static outflank_status begin_test(Test *test, outflank_test_options options) {
    options.size = sizeof options;
    options.client = (outflank_client){start, send_bytes, receive, has_ended, stop, test};
    options.progress = report_test;
    options.user = &test->call;
    test->call.progress = Py_None;
    call_begin(&test->call);
    return outflank_tester_create(test->call.solver, &options, &test->tester);
}

static PyObject *end_test(Test *test, outflank_status status, json_t *found) {
    outflank_tester_destroy(test->tester);
    if (call_end(&test->call, status))
        return from_json(found);
    json_decref(found);
    return NULL;
}

/* From a list of (position, alpha, beta). The caller frees it. */
static outflank_question *to_questions(PyObject *list) {
    Py_ssize_t count = PyList_Size(list);
    outflank_question *questions = calloc((size_t)count + 1, sizeof *questions);
    if (!questions)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; questions && i < count; i++)
        if (!PyArg_ParseTuple(PyList_GetItem(list, i), "O&ii", to_position, &questions[i].position,
                              &questions[i].alpha, &questions[i].beta)) {
            free(questions);
            return NULL;
        }
    return questions;
}

static PyObject *native_test(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Test test = {0};
    outflank_test_options options = {0};
    unsigned long long seed = 0;
    PyObject *list = NULL;
    if (!PyArg_ParseTuple(arguments, "O&OiIKddO!", to_solver, &test.call.solver, &test.program,
                          &options.protocol, &options.flags, &seed, &options.time_limit,
                          &options.timeout, &PyList_Type, &list))
        return NULL;
    options.seed = seed;
    size_t count = (size_t)PyList_Size(list);
    outflank_question *only = to_questions(list);
    if (!only)
        return NULL;
    json_t *stages = json_array();
    outflank_test_verdict verdict = {.size = sizeof verdict};
    outflank_status status = begin_test(&test, options);
    for (bool more = true; more && status == OUTFLANK_OK; more = count == 0) {
        status = count > 0 ? outflank_test_positions(test.tester, only, count, &verdict)
                           : outflank_test_stage(test.tester, &verdict);
        if (status == OUTFLANK_OK)
            stages = with_element(stages, encode_stage(&verdict));
    }
    free(only);
    return end_test(&test, status == OUTFLANK_END ? OUTFLANK_OK : status, stages);
}

static PyObject *native_test_perft(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Test test = {0};
    outflank_test_options options = {0};
    outflank_position position;
    outflank_perft_request request = {
        .size = sizeof request, .progress = report_count, .user = &test.call};
    if (!PyArg_ParseTuple(arguments, "O&OO&iid", to_solver, &test.call.solver, &test.program,
                          to_position, &position, &request.depth, &request.rule, &options.timeout))
        return NULL;
    outflank_test_verdict verdict = {.size = sizeof verdict};
    outflank_status status = begin_test(&test, options);
    if (status == OUTFLANK_OK)
        status = outflank_test_perft(test.tester, &position, &request, &verdict);
    return end_test(&test, status,
                    status == OUTFLANK_OK ? encode_count_findings(&verdict, request.rule) : NULL);
}

PyMethodDef testing_functions[] = {FUNCTION(test), FUNCTION(test_perft), END_OF_FUNCTIONS};
