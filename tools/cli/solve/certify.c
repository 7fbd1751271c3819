#include "solve/certify.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "solve/back_end.h"

enum { NOT_GIVEN = -1 };

/* A smaller question is not worth sending to another rank. */
enum { REMOTE_FROM_EMPTIES = 23 };

static struct {
    const char *path;
    int empties;
    outflank_store *checkpoint;
} settings = {.empties = NOT_GIVEN};

/* The certificate moves from memory to a partial file at the first record with this many empties,
 * or once it has this many bytes. */
enum { STREAMED_FROM_EMPTIES = 24, STREAMED_FROM_BYTES = 16 << 20 };

static struct {
    pthread_mutex_t lock; /* guards the next two */
    outflank_certificate *certificate;
    Text partial; /* the file's name, once the certificate has left memory */
    uint64_t records;
    atomic_bool incomplete;
} file = {.lock = PTHREAD_MUTEX_INITIALIZER};

const Option certificate_options[] = {
    OPTION_HEADING("Certificates"),
    TEXT_OPTION("certificate", "FILE", &settings.path,
                "Write a proof of each record, for 'outflank verify'"),
    INT_OPTION("certificate-empties", "N", &settings.empties, 0, 64,
               "Leave positions this small for the verifier to search (default: 12, and more "
               "from 30 empties)"),
    END_OF_OPTIONS};

bool certificate_begin(Arguments inputs) {
    if (!settings.path)
        return true;
    return check_stored_output("--certificate", settings.path, STORED_CERTIFICATE, inputs) &&
           succeeded(outflank_certificate_create(&file.certificate), "begin a certificate");
}

bool certificate_use_checkpoint(const char *path, outflank_store *checkpoint) {
    settings.checkpoint = checkpoint;
    return !settings.path || !path || !is_same_file(path, settings.path) ||
           fail(EXIT_BAD_INPUT, "--certificate would replace the checkpoint %s", path);
}

typedef struct Sources {
    outflank_solver *solver;
    uint64_t index;
} Sources;

/* Finds a move that reaches the bound without a local search: in the checkpoint, which holds the
 * top of the tree, or for a large position on the MPI ranks. */
static outflank_status advise(const outflank_position *position, int bound, int *move, void *user) {
    const Sources *sources = user;
    outflank_bounds stored = {.size = sizeof stored};
    if (settings.checkpoint &&
        outflank_store_lookup(settings.checkpoint, position, &stored) == OUTFLANK_OK &&
        stored.lower >= bound && !stored.assumed)
        *move = stored.move;
    if (*move != OUTFLANK_NO_MOVE || !back_end->remote ||
        outflank_empties(position) < REMOTE_FROM_EMPTIES)
        return OUTFLANK_OK;
    outflank_request request = {.size = sizeof request,
                                .flags = OUTFLANK_WINDOW | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE,
                                .window_lower = bound - 1,
                                .window_upper = bound};
    outflank_result result = {.size = sizeof result};
    outflank_status status =
        solve_and_time(sources->solver, position, &request, &result, &(double){0});
    if (status != OUTFLANK_OK)
        return status;
    if (result.outcome == OUTFLANK_OUTCOME_ASSUMED)
        return OUTFLANK_OK;
    *move = result.move;
    if (result.outcome == OUTFLANK_OUTCOME_STOPPED)
        return OUTFLANK_STOPPED;
    return result.lower >= bound ? OUTFLANK_OK : OUTFLANK_ERROR_CONTRADICTION;
}

static void show_progress(uint64_t steps, void *user) {
    const Sources *sources = user;
    progress_show("#%" PRIu64 "  certificate: %s steps", sources->index, grouped(steps).text);
}

/* Must follow the call at once, while errno has the cause. */
static outflank_status report_writing(outflank_status status) {
    if (status == OUTFLANK_ERROR_IO)
        fail(EXIT_SYSTEM, "cannot write %s: %s", file.partial.bytes, strerror(errno));
    return status;
}

static outflank_status leave_memory(void) {
    if (file.partial.length > 0 || !name_partial_file(settings.path, &file.partial))
        return OUTFLANK_OK;
    outflank_certificate *held = file.certificate;
    outflank_status status =
        report_writing(outflank_certificate_open(file.partial.bytes, &file.certificate));
    if (status == OUTFLANK_OK)
        status = report_writing(outflank_certificate_append(file.certificate, held));
    outflank_certificate_destroy(held);
    return status;
}

static outflank_status stream_record(outflank_solver *solver, const outflank_position *position,
                                     const outflank_result *result,
                                     const outflank_certify_request *request) {
    pthread_mutex_lock(&file.lock);
    outflank_status status = file.incomplete ? OUTFLANK_STOPPED : leave_memory();
    if (status == OUTFLANK_OK)
        status =
            report_writing(outflank_certify(solver, position, result, request, file.certificate));
    if (status != OUTFLANK_OK)
        file.incomplete = true;
    pthread_mutex_unlock(&file.lock);
    return status;
}

static outflank_status append_record(const outflank_certificate *record) {
    pthread_mutex_lock(&file.lock);
    size_t held = 0;
    outflank_certificate_text(file.certificate, &held);
    outflank_status status = held > STREAMED_FROM_BYTES ? leave_memory() : OUTFLANK_OK;
    if (status == OUTFLANK_OK && !file.incomplete)
        status = report_writing(outflank_certificate_append(file.certificate, record));
    pthread_mutex_unlock(&file.lock);
    return status;
}

Proof certificate_prove(outflank_solver *solver, bool alone, const Item *item,
                        const outflank_result *result) {
    Proof proof = {.status = OUTFLANK_STOPPED};
    if (!settings.path || !result || result->outcome == OUTFLANK_OUTCOME_STOPPED || file.incomplete)
        return proof;
    Sources sources = {solver, item->index};
    bool leaves_given = settings.empties != NOT_GIVEN;
    outflank_certify_request request = {.size = sizeof request,
                                        .flags = leaves_given ? OUTFLANK_CERTIFY_LEAF_EMPTIES : 0,
                                        .leaf_empties = leaves_given ? settings.empties : 0,
                                        .index = item->index,
                                        .advise = advise,
                                        .progress = alone ? show_progress : NULL,
                                        .user = &sources};
    if (outflank_empties(&item->record.position) >= STREAMED_FROM_EMPTIES)
        return (Proof){stream_record(solver, &item->record.position, result, &request), NULL};
    proof.status = outflank_certificate_create(&proof.certificate);
    if (proof.status == OUTFLANK_OK)
        proof.status =
            outflank_certify(solver, &item->record.position, result, &request, proof.certificate);
    return proof;
}

static void report_failure(const Item *item, outflank_status status) {
    if (status == OUTFLANK_ERROR_CONTRADICTION || status == OUTFLANK_ERROR_UNSOUND) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "cannot certify: %s",
                    status == OUTFLANK_ERROR_UNSOUND
                        ? "this answer is only assumed; see 'outflank proofs drop'"
                        : "a second search contradicts this answer");
        return;
    }
    note_exit(exit_code_for(status));
    if (status == OUTFLANK_ERROR_LIMIT)
        report_item(item, "the certificate is past its limit of %s; raise --certificate-empties",
                    size_label(OUTFLANK_MAX_CERTIFICATE_BYTES).text);
    else if (status != OUTFLANK_STOPPED && status != OUTFLANK_ERROR_IO)
        report_item(item, "cannot certify: %s", outflank_status_text(status));
}

void certificate_add(const Item *item, Proof *proof) {
    if (!settings.path)
        return;
    if (proof->status == OUTFLANK_OK && proof->certificate)
        proof->status = append_record(proof->certificate);
    if (proof->status == OUTFLANK_OK) {
        file.records++;
    } else {
        report_failure(item, proof->status);
        file.incomplete = true;
    }
    outflank_certificate_destroy(proof->certificate);
}

void certificate_finish(void) {
    if (!settings.path)
        return;
    size_t length = 0;
    bool whole = false;
    const char *text = outflank_certificate_text(file.certificate, &length);
    if (file.incomplete || interrupted())
        note("%s was not written, since the proof is not complete%s", settings.path,
             file.certificate && !text ? "; the same command goes on from its .partial file" : "");
    else if (file.records == 0)
        note("%s was not written, since there is nothing to prove", settings.path);
    else if (text)
        save_stored_file(settings.path, STORED_CERTIFICATE, text, length);
    else
        whole = report_writing(outflank_certificate_finish(file.certificate)) == OUTFLANK_OK;
    outflank_certificate_destroy(file.certificate);
    if (whole)
        adopt_partial_file(file.partial.bytes, settings.path, STORED_CERTIFICATE);
    text_free(&file.partial);
}
