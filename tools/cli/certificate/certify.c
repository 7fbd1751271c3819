#include "certificate/certify.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "certificate/strategy.h"
#include "checkpoint/recall.h"
#include "solve/venue.h"
#include "verify/certificate.h"

/* By default a strategy is this many moves deep, unless the leaves would then be tiny. */
enum { DEFAULT_DEPTH = 10, SMALLEST_DEFAULT_LEAF = 12, NOT_GIVEN = -1 };

/* A smaller question is not worth sending to another rank. */
enum { REMOTE_FROM_EMPTIES = 23 };

/* The file is held in memory until it is whole. */
#define BYTE_LIMIT ((size_t)1 << 31)

static struct {
    const char *path;
    int empties;
    Database *checkpoint;
} settings = {.empties = NOT_GIVEN};

static struct {
    Text text;
    uint64_t records;
    atomic_bool incomplete;
} file;

const Option certificate_options[] = {
    TEXT_OPTION("certificate", "FILE", &settings.path,
                "Write a proof of each record, for 'outflank verify'"),
    INT_OPTION("certificate-empties", "N", &settings.empties, 0, 64,
               "Leave positions this small for the verifier to search (default: 10 fewer than "
               "the record has, and at least 12)"),
    END_OF_OPTIONS};

bool certificate_begin(Arguments inputs, const char *conflict) {
    if (!settings.path)
        return settings.empties == NOT_GIVEN ||
               fail(EXIT_BAD_INPUT, "--certificate-empties needs --certificate");
    if (conflict)
        return fail(EXIT_BAD_INPUT, "--certificate cannot be used with %s", conflict);
    if (!check_output("--certificate", settings.path, inputs))
        return false;
    text_printf(&file.text, "outflank certificate %d\n", CERTIFICATE_VERSION);
    return true;
}

bool certificate_use_checkpoint(const char *path, Database *checkpoint) {
    settings.checkpoint = checkpoint;
    return !settings.path || !path || !is_same_file(path, settings.path) ||
           fail(EXIT_BAD_INPUT, "--certificate would replace the checkpoint %s", path);
}

static int leaf_empties(const outflank_position *position) {
    int deep = outflank_empties(position) - DEFAULT_DEPTH;
    if (settings.empties != NOT_GIVEN)
        return settings.empties;
    return deep > SMALLEST_DEFAULT_LEAF ? deep : SMALLEST_DEFAULT_LEAF;
}

typedef struct Sources {
    Recall *graph;
    outflank_solver *solver;
} Sources;

/* The top of a long solve is in its graph. Below that the table usually knows the move, and the
 * search finds one again if it does not. */
static outflank_status advise(void *context, const outflank_position *position, int bound,
                              int *move) {
    const Sources *sources = context;
    *move = recall_move(sources->graph, position, bound);
    if (*move != OUTFLANK_NO_MOVE)
        return OUTFLANK_OK;
    outflank_request request = {.size = sizeof request,
                                .flags = OUTFLANK_WINDOW | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE,
                                .window_lower = bound - 1,
                                .window_upper = bound};
    outflank_result result = {.size = sizeof result};
    bool remote = venue->remote && outflank_empties(position) >= REMOTE_FROM_EMPTIES;
    outflank_status status =
        (remote ? venue->solve : outflank_solve)(sources->solver, position, &request, &result);
    if (status != OUTFLANK_OK)
        return status;
    *move = result.move;
    if (result.outcome == OUTFLANK_OUTCOME_STOPPED)
        return OUTFLANK_STOPPED;
    return result.lower >= bound ? OUTFLANK_OK : OUTFLANK_ERROR_MOVE;
}

Proof certificate_prove(outflank_solver *solver, bool alone, const Item *item,
                        const outflank_result *result) {
    Proof proof = {.status = OUTFLANK_STOPPED};
    if (!settings.path || !result || result->outcome == OUTFLANK_OUTCOME_STOPPED || file.incomplete)
        return proof;
    Sources sources = {recall_open(settings.checkpoint, solver, &item->record.position), solver};
    StrategyRequest request = {.index = item->index,
                               .position = item->record.position,
                               .lower = result->lower,
                               .upper = result->upper,
                               .move = result->move,
                               .leaf_empties = leaf_empties(&item->record.position),
                               .byte_limit = BYTE_LIMIT,
                               .show_progress = alone,
                               .adviser = {advise, &sources}};
    proof.status = write_strategy(&request, &proof.text);
    recall_close(sources.graph);
    return proof;
}

static void report_failure(const Item *item, outflank_status status) {
    if (status == OUTFLANK_ERROR_MOVE) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "cannot certify: a second search contradicts this answer");
        return;
    }
    note_exit(exit_code_for(status));
    if (status == OUTFLANK_ERROR_LIMIT)
        report_item(item, "the certificate is past its limit of %s; raise --certificate-empties",
                    size_label(BYTE_LIMIT).text);
    else if (status != OUTFLANK_STOPPED)
        report_item(item, "cannot certify: %s", outflank_status_text(status));
}

void certificate_add(const Item *item, Proof *proof) {
    if (!settings.path)
        return;
    if (proof->status == OUTFLANK_OK && file.text.length + proof->text.length > BYTE_LIMIT)
        proof->status = OUTFLANK_ERROR_LIMIT;
    if (proof->status == OUTFLANK_OK) {
        text_append(&file.text, proof->text.bytes, proof->text.length);
        file.records++;
    } else {
        report_failure(item, proof->status);
        file.incomplete = true;
    }
    text_free(&proof->text);
}

void certificate_finish(void) {
    if (!settings.path)
        return;
    text_printf(&file.text, "end %" PRIu64 "\n", file.records);
    if (file.incomplete || interrupted())
        note("%s was not written, since the proof is not complete", settings.path);
    else if (file.records == 0)
        note("%s was not written, since there is nothing to prove", settings.path);
    else
        save_file(settings.path, file.text.bytes, file.text.length);
    text_free(&file.text);
}
