#include "call.h"

#include "io/stored/kinds.h"

static const char certificate_name[] = "outflank.certificate";

static int to_certificate(PyObject *capsule, void *certificate) {
    *(outflank_certificate **)certificate = PyCapsule_GetPointer(capsule, certificate_name);
    return *(outflank_certificate **)certificate != NULL;
}

static void destroy_certificate(PyObject *capsule) {
    outflank_certificate_destroy(PyCapsule_GetPointer(capsule, certificate_name));
}

static PyObject *raise_writing(outflank_status status) {
    return status == OUTFLANK_ERROR_IO ? PyErr_SetFromErrno(PyExc_OSError) : raise_status(status);
}

static PyObject *native_check_certificate_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    const char *stored = stored_in_the_way(path, STORED_CERTIFICATE);
    return stored ? PyErr_Format(PyExc_FileExistsError,
                                 "the certificate would replace %s, which is %s", path, stored)
                  : Py_BuildValue("");
}

static PyObject *native_open_certificate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path))
        return NULL;
    outflank_certificate *certificate = NULL;
    outflank_status status = outflank_certificate_open(path, &certificate);
    if (status != OUTFLANK_OK)
        return raise_writing(status);
    PyObject *capsule = PyCapsule_New(certificate, certificate_name, destroy_certificate);
    if (!capsule)
        outflank_certificate_destroy(certificate);
    return capsule;
}

static void report_steps(uint64_t steps, void *call) {
    call_report(call, "(K)", (unsigned long long)steps);
}

static PyObject *native_certify(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {.progress = Py_None};
    outflank_certificate *certificate = NULL;
    outflank_position position;
    outflank_result result = {.size = sizeof result};
    outflank_certify_request request = {
        .size = sizeof request, .progress = report_steps, .user = &call};
    if (!PyArg_ParseTuple(arguments, "O&O&O&(iii)(Ii)", to_solver, &call.solver, to_certificate,
                          &certificate, to_position, &position, &result.lower, &result.upper,
                          &result.move, &request.flags, &request.leaf_empties))
        return NULL;
    call_begin(&call);
    if (!call_end(&call, outflank_certify(call.solver, &position, &result, &request, certificate)))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *native_finish_certificate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    outflank_certificate *certificate = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", to_certificate, &certificate))
        return NULL;
    outflank_status status = outflank_certificate_finish(certificate);
    if (status != OUTFLANK_OK)
        return raise_writing(status);
    Py_RETURN_NONE;
}

static bool may_go_on(size_t confirmed, size_t leaves, void *user) {
    Call *call = user;
    call_report(call, "(nn)", (Py_ssize_t)confirmed, (Py_ssize_t)leaves);
    return !call->raised;
}

static bool read_block(outflank_verifier *verifier, Call *call, const char *bytes, size_t length) {
    call_begin(call);
    outflank_status status = outflank_verifier_read(verifier, bytes, length);
    return call_end(call, OUTFLANK_OK) && status == OUTFLANK_OK;
}

/* Reads to the end or to a fault. False if an exception is set. */
static bool read_all(outflank_verifier *verifier, Call *call, PyObject *file) {
    for (bool more = true; more;) {
        PyObject *block = PyObject_CallMethod(file, "read", "i", 1 << 16);
        char *bytes = NULL;
        Py_ssize_t length = 0;
        more = block && PyBytes_AsStringAndSize(block, &bytes, &length) == 0 && length > 0 &&
               read_block(verifier, call, bytes, (size_t)length) && PyErr_CheckSignals() == 0;
        Py_XDECREF(block);
    }
    return !PyErr_Occurred();
}

static PyObject *list_claims(const outflank_verifier *verifier) {
    outflank_claim claim;
    Py_ssize_t count = 0;
    while (outflank_verifier_stated_claim(verifier, count, &claim) == OUTFLANK_OK)
        count++;
    PyObject *claims = PyList_New(count);
    for (Py_ssize_t i = 0; claims && i < count; i++) {
        outflank_verifier_stated_claim(verifier, i, &claim);
        claims = put_in_list(claims, i,
                             Py_BuildValue("Niii", from_position(&claim.position), claim.lower,
                                           claim.upper, claim.move));
    }
    return claims;
}

static PyObject *finish(outflank_verifier *verifier, Call *call) {
    outflank_verdict verdict = {.size = sizeof verdict};
    call_begin(call);
    outflank_status status = outflank_verifier_finish(verifier, &verdict);
    if (!call_end(call, status == OUTFLANK_ERROR_MEMORY ? status : OUTFLANK_OK))
        return NULL;
    return Py_BuildValue("iKyNsK", status, (unsigned long long)verdict.line, verdict.cause,
                         list_claims(verifier), verdict.sha256, (unsigned long long)verdict.leaves);
}

static PyObject *native_verify(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Call call = {0};
    PyObject *file = NULL;
    outflank_verifier_options options = {.size = sizeof options,
                                         .flags = OUTFLANK_VERIFY_LEAF_LIMIT,
                                         .may_go_on = may_go_on,
                                         .user = &call};
    if (!PyArg_ParseTuple(arguments, "Oii(ii)yO", &file, &options.max_leaf_empties,
                          &options.threads, &options.part, &options.parts, &options.checkpoint,
                          &call.progress))
        return NULL;
    if (!*options.checkpoint)
        options.checkpoint = NULL;
    if (options.threads == 0)
        options.threads = outflank_default_threads();
    outflank_verifier *verifier = NULL;
    outflank_status status = outflank_verifier_create(&options, &verifier);
    if (status != OUTFLANK_OK)
        return raise_status(status);
    PyObject *outcome = read_all(verifier, &call, file) ? finish(verifier, &call) : NULL;
    outflank_verifier_destroy(verifier);
    return outcome;
}

PyMethodDef certificate_functions[] = {
    FUNCTION(check_certificate_path), FUNCTION(open_certificate), FUNCTION(certify),
    FUNCTION(finish_certificate),     FUNCTION(verify),           END_OF_FUNCTIONS};
