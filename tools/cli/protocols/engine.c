/* `outflank engine`. */
#include <string.h>

#include "protocols/session.h"

static double time_limit;

static const Option engine_options[] = {
    SECONDS_OPTION("time-limit", &time_limit,
                   "Most time for a move or a hint (default: from the GUI's clock, depth or "
                   "precision, or else 3)"),
    END_OF_OPTIONS};

static const Protocol *protocol_named(const char *name) {
    const Protocol *protocols[] = {&nboard_protocol, &gtp_protocol, &cassio_protocol, NULL};
    for (const Protocol **protocol = protocols; *protocol; protocol++)
        if (strcmp((*protocol)->name, name) == 0)
            return *protocol;
    fail(EXIT_BAD_INPUT, "unknown protocol '%s'; expected nboard, gtp or cassio", name);
    return NULL;
}

static void run_engine(Arguments operands) {
    if (operands.count == 0) {
        fail(EXIT_BAD_INPUT, "engine needs a protocol: nboard, gtp or cassio");
        return;
    }
    const Protocol *protocol = protocol_named(operands.values[0]);
    if (!protocol || refuse_operands((Arguments){operands.count - 1, operands.values + 1}))
        return;
    if (shared.json) {
        fail(EXIT_BAD_INPUT, "engine speaks its protocol, so it takes no --json");
        return;
    }
    outflank_solver *solver = open_solver(&shared.config);
    if (solver)
        session_run(protocol, solver, time_limit);
    close_solver(solver);
}

const Command engine_command = {
    .name = "engine",
    .operands = "nboard|gtp|cassio",
    .summary = "Be the engine of NBoard, Quarry or Cassio",
    .details = "Speaks the protocol on standard input and output. A position that is not solved\n"
               "in time is played from an estimate, which is labelled as one.",
    .options = {engine_options, weights_options},
    .run = run_engine,
};
