/* NBoard, GTP and Cassio, chosen by the first byte. The rest is what the GUI sends. */
#include "streams.h"

#include <string.h>

#include "protocols/session.h"
#include "support/solvers.h"

/* Searches stop at their first look at the clock. */
#define SEARCH_SECONDS 1e-6

/* The linker puts this in the way of `loadsgf`, which must not open what the fuzzer names. */
outflank_status __wrap_outflank_reader_open_path(const char *path,
                                                 const outflank_reader_options *options,
                                                 outflank_reader **reader) {
    static const char game[] = "(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];W[e3])";
    size_t length = strcmp(path, "game.sgf") == 0 ? strlen(game) : strlen(path) % sizeof game;
    return outflank_reader_open_memory(game, length, options, reader);
}

/* Each answer starts with = or ?, and ends with the only empty line in it. */
static void check_gtp_answers(const char *output) {
    while (*output) {
        assert_true(*output == '=' || *output == '?');
        output = strstr(output, "\n\n");
        assert_non_null(output);
        output += 2;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Protocol *const protocols[] = {&nboard_protocol, &gtp_protocol, &cassio_protocol};
    static outflank_solver *solver;
    if (size == 0)
        return 0;
    if (!solver)
        solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 16);
    const Protocol *protocol = protocols[data[0] % 3];
    streams_begin(data + 1, size - 1);
    session_run(protocol, solver, SEARCH_SECONDS);
    const char *output = streams_end().output;
    if (protocol == &gtp_protocol)
        check_gtp_answers(output);
    return 0;
}
