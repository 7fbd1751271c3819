/* Weights files. One is far larger than a fuzzer's input, so the input is a list of edits to the
 * built-in weights. Damage must be refused, and no values that are accepted may change a score. */
#include "streams.h"

#include <string.h>

#include "base/memory.h"
#include "order/weights.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { RESEAL = 1, CUT = 2, BOARDS = 8 };

/* Fills a stretch with a pattern. Both sizes are on a rough logarithmic scale. */
typedef struct Edit {
    uint8_t place[3];
    uint8_t place_shift, length_shift;
    uint8_t pattern[4];
} Edit;

static void apply(uint8_t *file, const Edit *edit) {
    size_t place = (size_t)(edit->place[0] << 16 | edit->place[1] << 8 | edit->place[2]);
    size_t start = (place * sizeof(Weights) >> 24) >> edit->place_shift % 24;
    size_t length = (size_t)1 << edit->length_shift % 24;
    length = length < sizeof(Weights) - start ? length : sizeof(Weights) - start;
    size_t done = length < sizeof edit->pattern ? length : sizeof edit->pattern;
    memcpy(file + start, edit->pattern, done);
    for (; done < length; done *= 2)
        memcpy(file + start + done, file + start, done < length - done ? done : length - done);
}

static const char *after_header(const Weights *weights) {
    return (const char *)weights + sizeof weights->header;
}

static void check_scores(outflank_solver *solver, uint64_t seed) {
    Random random = {seed};
    use_every_layer(solver);
    for (int i = 0; i < BOARDS; i++) {
        Board board = played_board(&random, 7 + i % 3);
        outflank_result result = solve_board(solver, board, (outflank_request){0});
        assert_exact(board, &result, minimax(board));
    }
    /* Too large to finish, but it reaches the weights of its size. */
    Board large = played_board(&random, 10 + random_below(&random, 50));
    solve_board(solver, large, (outflank_request){.time_limit = 1e-3});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Weights *file;
    if (size < 2)
        return 0;
    if (!file)
        file = must_have(pages_allocate(sizeof *file));
    memcpy(file, &builtin_weights, sizeof *file);
    for (size_t at = 2; at + sizeof(Edit) <= size; at += sizeof(Edit))
        apply((uint8_t *)file, (const Edit *)(data + at));
    if (data[0] & RESEAL)
        weights_seal(file);
    size_t missing = data[0] & CUT ? sizeof *file >> data[1] % 24 : 0;
    outflank_isa isa = data[0] >> 2 & 3;
    outflank_config config = {.size = sizeof config,
                              .threads = 1,
                              .isa = outflank_isa_available(isa) ? isa : OUTFLANK_ISA_BEST,
                              .hash_bytes = 1 << 16,
                              .weights = file,
                              .weights_size = sizeof *file - missing};
    outflank_solver *solver;
    outflank_status status = outflank_solver_create(&config, &solver);
    if (missing == 0 && data[0] & RESEAL)
        assert_int_equal(status, OUTFLANK_OK);
    else if (missing > 0 || status != OUTFLANK_OK)
        assert_int_equal(status, OUTFLANK_ERROR_WEIGHTS);
    else /* the padding of the header means nothing */
        assert_true(memcmp(after_header(file), after_header(&builtin_weights),
                           sizeof *file - sizeof file->header) == 0);
    if (solver)
        check_scores(solver, data[1]);
    outflank_solver_destroy(solver);
    return 0;
}
