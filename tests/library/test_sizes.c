/* A struct smaller than in its first release is refused by every function that takes it. */
#include "support/testing.h"

#include <outflank.h>

#include "support/records.h"
#include "support/solvers.h"

/* The size of a pointer is the usual mistake. `call` must pass with the struct as it is. */
#define NEEDS_SIZE(sized, first_size, call)                         \
    do {                                                            \
        const size_t wrong[] = {0, sizeof(void *), (first_size)-1}; \
        for (size_t i = 0; i < COUNT_OF(wrong); i++) {              \
            (sized).size = wrong[i];                                \
            assert_int_equal(call, OUTFLANK_ERROR_ARGUMENT);        \
        }                                                           \
        (sized).size = first_size;                                  \
        assert_int_equal(call, OUTFLANK_OK);                        \
    } while (0)

#define UP_TO(sized, last) ((size_t)((char *)(&(sized).last + 1) - (char *)&(sized)))

static const outflank_position small = {0xfe50083200400000, 0x00aff7cdffbcfcf8, OUTFLANK_BLACK};

TEST(configurations) {
    outflank_config config = {.threads = 1};
    outflank_solver *solver = NULL;
    NEEDS_SIZE(config, UP_TO(config, weights_size), outflank_make_repeatable(&config));
    NEEDS_SIZE(config, UP_TO(config, weights_size), outflank_solver_create(&config, &solver));
    NEEDS_SIZE(config, UP_TO(config, weights_size), outflank_solver_config(solver, &config));
    outflank_solver_destroy(solver);
    static outflank_machine machine;
    NEEDS_SIZE(machine, UP_TO(machine, cpus), outflank_describe_machine(&machine));
}

TEST(requests_and_results) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_result result = {0};
    outflank_request request = {0};
    outflank_batch batch = {0};
    NEEDS_SIZE(result, UP_TO(result, moves), outflank_solve(solver, &small, NULL, &result));
    NEEDS_SIZE(request, UP_TO(request, user), outflank_solve(solver, &small, &request, &result));
    NEEDS_SIZE(batch, UP_TO(batch, user), outflank_solve_batch(solver, &batch, NULL, NULL));
    NEEDS_SIZE(request, UP_TO(request, user), outflank_solve_batch(solver, &batch, &request, NULL));
    outflank_solver_destroy(solver);
}

TEST(counts_and_predictions) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_perft_request request = {.depth = 1};
    outflank_perft_result count = {.size = sizeof count};
    NEEDS_SIZE(request, UP_TO(request, user), outflank_perft(solver, &small, &request, &count));
    NEEDS_SIZE(count, UP_TO(count, moves), outflank_perft(solver, &small, &request, &count));
    outflank_prediction cost = {0};
    NEEDS_SIZE(cost, sizeof cost, outflank_predict(solver, &small, NULL, &cost));
    outflank_solver_destroy(solver);
}

TEST(records) {
    outflank_record record = {0};
    outflank_reader_options options = {0};
    NEEDS_SIZE(record, UP_TO(record, title_line), outflank_parse(FFO_40 " X", NULL, &record));
    NEEDS_SIZE(record, UP_TO(record, title_line), outflank_record_select(&record, 20));
    NEEDS_SIZE(options, UP_TO(options, ready), outflank_parse("f5", &options, &record));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(configurations), cmocka_unit_test(requests_and_results),
        cmocka_unit_test(counts_and_predictions), cmocka_unit_test(records)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
