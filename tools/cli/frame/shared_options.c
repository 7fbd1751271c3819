#include "frame/shared_options.h"

#include "frame/describe.h"
#include "frame/files.h"
#include "system/interrupt.h"
#include "system/report.h"

enum { MAX_WEIGHTS_BYTES = 1 << 28 };

SharedSettings shared = {.config = {.size = sizeof(outflank_config)}};

/* The choices are in the order of outflank_bind and outflank_isa. */
const Option shared_options[] = {
    OPTION_HEADING("Shared options"),
    FLAG_OPTION("json", &shared.json, "Print JSON, one object a line"),
    INT_OPTION("threads", "N", &shared.config.threads, 1, OUTFLANK_MAX_THREADS,
               "Threads to use (default: OMP_NUM_THREADS, or the CPUs this process may use)"),
    CHOICE_OPTION("bind", "auto|cores|threads|none", &shared.config.bind,
                  "Pin each thread to a core, or to a hardware thread"),
    SIZE_OPTION("hash", &shared.config.hash_bytes, OUTFLANK_MIN_HASH_BYTES, OUTFLANK_MAX_HASH_BYTES,
                "Most memory for the table, such as 64M or 2G (default: suits the job and the "
                "memory)"),
    CHOICE_OPTION("isa", "auto|portable|avx2|avx512|neon", &shared.config.isa,
                  "Instruction set (default: the best that runs here)"),
    FLAG_OPTION("help", &shared.help, "Show this help"),
    FLAG_OPTION("version", &shared.version, "Show the version"),
    END_OF_OPTIONS};

const Option weights_options[] = {
    TEXT_OPTION("weights", "FILE", &shared.weights_path,
                "Order moves by these weights; they change the time, never a score"),
    END_OF_OPTIONS};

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
