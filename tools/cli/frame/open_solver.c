#include "frame/files.h"
#include "frame/interrupt.h"
#include "frame/report.h"
#include "frame/shared_options.h"
#include "frame/terminal.h"

enum { MAX_WEIGHTS_BYTES = 1 << 28 };

bool check_isa(void) {
    return shared.config.isa == OUTFLANK_ISA_BEST || outflank_isa_available(shared.config.isa) ||
           fail(EXIT_BAD_INPUT, "--isa %s does not run here; 'outflank info' lists those that do",
                outflank_isa_name(shared.config.isa));
}

static void cancel_solver(void *solver) {
    outflank_cancel(solver);
}

static outflank_solver *create_solver(const outflank_config *config) {
    outflank_solver *solver = NULL;
    outflank_status status = outflank_solver_create(config, &solver);
    if (status == OUTFLANK_ERROR_WEIGHTS && shared.weights_path)
        fail(EXIT_BAD_INPUT, "%s: %s", shared.weights_path, outflank_status_text(status));
    else if (status != OUTFLANK_OK && config->hash_bytes > 0)
        fail(exit_code_for(status), "cannot make a solver with --hash %s: %s",
             size_label(config->hash_bytes).text, outflank_status_text(status));
    else if (succeeded(status, "make a solver"))
        interrupt_watch(cancel_solver, solver);
    return solver;
}

bool load_weights(outflank_config *config, Text *weights) {
    if (!shared.weights_path)
        return true;
    if (!load_file(shared.weights_path, MAX_WEIGHTS_BYTES, weights))
        return false;
    config->weights = weights->bytes;
    config->weights_size = weights->length;
    return true;
}

outflank_solver *open_solver(const outflank_config *config) {
    outflank_config complete = *config;
    Text weights = {0};
    outflank_solver *solver =
        check_isa() && load_weights(&complete, &weights) ? create_solver(&complete) : NULL;
    text_free(&weights);
    return solver;
}

void close_solver(outflank_solver *solver) {
    interrupt_watch(NULL, NULL);
    outflank_solver_destroy(solver);
}
