/* Weights and selective margins may change the time taken, never a score. */
#include "support/testing.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "solver/solver.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { CASES = 16 };

static Board boards[CASES];
static int scores[CASES];

static int make_cases(void **state) {
    (void)state;
    Random random = {11};
    for (int i = 0; i < CASES; i++) {
        boards[i] = i % 4 ? played_board(&random, 11) : scattered_board(&random, 10);
        scores[i] = minimax(boards[i]);
    }
    return 0;
}

static Weights *builtin_copy(void) {
    Weights *weights = lines_allocate(sizeof *weights);
    assert_non_null(weights);
    return memcpy(weights, &builtin_weights, sizeof *weights);
}

static outflank_status create_with(const Weights *weights, size_t size, outflank_isa isa,
                                   outflank_solver **solver) {
    outflank_config config = {
        .size = sizeof config, .threads = 1, .isa = isa, .weights = weights, .weights_size = size};
    return outflank_solver_create(&config, solver);
}

/* Returns the nodes. */
static uint64_t check_scores(outflank_solver *solver) {
    uint64_t nodes = 0;
    for (int i = 0; i < CASES; i++) {
        outflank_result result = prove_board(solver, boards[i], (outflank_request){0});
        assert_exact(boards[i], &result, scores[i]);
        nodes += result.nodes;
    }
    outflank_solver_destroy(solver);
    return nodes;
}

/* Even nonsense must give one node count on every instruction set. */
static uint64_t check_weights(Weights *weights) {
    weights_seal(weights);
    uint64_t nodes = 0;
    FOR_EACH_ISA (isa) {
        outflank_solver *solver = NULL;
        assert_int_equal(create_with(weights, sizeof *weights, isa, &solver), OUTFLANK_OK);
        use_every_layer(solver);
        uint64_t found = check_scores(solver);
        assert_true(nodes == 0 || nodes == found);
        nodes = found;
    }
    free(weights);
    return nodes;
}

static void negate_heads(Head *heads, size_t count) {
    for (Head *head = heads; head < heads + count; head++)
        for (int output = 0; output < OUTPUTS; output++) {
            head->output_bias[output] = -head->output_bias[output];
            for (int unit = 0; unit < HIDDEN; unit++)
                head->output[unit / 2][output][unit % 2] *= -1;
        }
}

TEST(zeroed_random_and_negated_weights_are_slower_but_right) {
    uint64_t trained_nodes = check_weights(builtin_copy());

    assert_true(check_weights(lines_allocate(sizeof(Weights))) > trained_nodes);

    Weights *weights = builtin_copy();
    Random random = {12};
    for (size_t at = 0; at < sizeof *weights; at += sizeof(uint64_t))
        memcpy((char *)weights + at, &(uint64_t){random_next(&random)}, sizeof(uint64_t));
    assert_true(check_weights(weights) > trained_nodes);

    weights = builtin_copy();
    for (size_t i = 0; i < sizeof weights->scorer; i++)
        ((unsigned char *)&weights->scorer)[i] ^= 255; /* all but negates entries of any width */
    negate_heads(weights->small_heads, COUNT_OF(weights->small_heads));
    negate_heads(weights->large_heads, COUNT_OF(weights->large_heads));
    assert_true(check_weights(weights) > trained_nodes);
}

TEST(absurd_selective_margins_give_the_same_scores) {
    static const int margins[] = {1, 4, 16, 1024};
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 20);
        use_every_layer(solver);
        Tuning *tuning = &solver->tuning;
        tuning->first_pass_margin = tuning->second_pass_margin = margins[i];
        tuning->third_pass_margin = margins[i];
        tuning->hash_move_bonus = 4096;
        check_scores(solver);
    }
}

TEST(damaged_weights_are_refused) {
    assert_true(weights_intact(&builtin_weights));
    Weights *weights = builtin_copy();
    outflank_solver *solver = NULL;
    const size_t places[] = {0, offsetof(WeightsHeader, model_version),
                             offsetof(WeightsHeader, checksum), offsetof(Weights, large_heads),
                             sizeof *weights - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        ((uint8_t *)weights)[places[i]] ^= 4;
        assert_int_equal(create_with(weights, sizeof *weights, OUTFLANK_ISA_BEST, &solver),
                         OUTFLANK_ERROR_WEIGHTS);
        assert_null(solver);
        ((uint8_t *)weights)[places[i]] ^= 4;
    }
    assert_int_equal(create_with(weights, sizeof *weights - 1, OUTFLANK_ISA_BEST, &solver),
                     OUTFLANK_ERROR_WEIGHTS);
    free(weights);
}

/* The size and the version are those of 0.1.0's own file. */
TEST(weights_of_an_earlier_model_are_refused) {
    enum { SIZE = 14200384 };
    Weights *file = lines_allocate(SIZE);
    assert_non_null(file);
    file->header = (WeightsHeader){"outflank-weights", 3, 0};
    file->header.checksum = digest_words(0, &file->scorer, SIZE - sizeof file->header);
    outflank_solver *solver = NULL;
    assert_int_equal(create_with(file, SIZE, OUTFLANK_ISA_BEST, &solver), OUTFLANK_ERROR_WEIGHTS);
    assert_true(outflank_weights_outdated(file, SIZE));
    assert_false(outflank_weights_outdated(&builtin_weights, sizeof builtin_weights));
    free(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_random_and_negated_weights_are_slower_but_right),
        cmocka_unit_test(absurd_selective_margins_give_the_same_scores),
        cmocka_unit_test(damaged_weights_are_refused),
        cmocka_unit_test(weights_of_an_earlier_model_are_refused),
    };
    return cmocka_run_group_tests(tests, make_cases, NULL);
}
