/* The layout of the public structs, on which programs built against an earlier release rely. A new
 * field goes at the end of a struct that starts with `size`, and changes only its END line. */
#include "support/testing.h"

#include <outflank.h>

#define AT(type, field, offset) assert_int_equal(offsetof(outflank_##type, field), offset)
#define SIZE(type, bytes) assert_int_equal(sizeof(outflank_##type), bytes)

/* A field added in trailing padding would leave `size` as it was, and so could not be detected. */
#define END(type, last) \
    SIZE(type, offsetof(outflank_##type, last) + sizeof(outflank_##type){0}.last)

static void need_64_bits(void) {
    if (sizeof(void *) != 8)
        skip();
}

TEST(structs_without_a_size_never_change) {
    need_64_bits();
    SIZE(position, 24);
    SIZE(move_score, 16);
    SIZE(move_estimate, 40);
    SIZE(known_move, 2);
    SIZE(count, 16);
    SIZE(move_count, 24);
    SIZE(caches, 16);
    SIZE(cpu, 24);
    SIZE(claim, 56);
    SIZE(generated, 32);
    SIZE(step, 232);
}

TEST(the_last_fields_of_the_first_release_stay_where_they_were) {
    need_64_bits();
    AT(config, weights_size, 40);
    AT(request, user, 40);
    AT(progress, seconds, 32);
    AT(result, moves, 192);
    AT(batch, user, 136);
    AT(perft_request, user, 32);
    AT(perft_progress, seconds, 16);
    AT(perft_result, moves, 40);
    AT(reader_options, ready, 24);
    AT(record, title_line, 1424);
    AT(machine, cpus, 752);
}

TEST(structs_that_may_grow_end_without_padding) {
    need_64_bits();
    END(config, weights_size);
    END(request, user);
    END(progress, total);
    END(result, best_moves);
    END(estimate_request, user);
    END(estimation, moves);
    END(batch, best_moves);
    END(prediction, extrapolated);
    END(perft_request, user);
    END(perft_progress, seconds);
    END(perft_result, moves);
    END(reader_options, wthor_tournaments_size);
    END(record, note);
    END(machine, cpu_kinds);
    END(generation, per_game);
    END(analysis, ending_held);
    END(analysis_request, known); /* NOLINT(bugprone-sizeof-expression): it is a pointer */
    END(puzzle, pv);
    END(certify_request, user);
    END(job, time_limit);
    END(job_result, seconds);
    END(plan_options, worker_threads);
    END(store_options, user);
    END(subproblem, predicted_nodes);
    END(frontier, nodes_left);
    END(bounds, assumed);
    END(import, text_name);
    END(drop, bounds);
    END(salvage, lost);
    END(source, time);
    END(open_record, seconds);
    END(store_summary, assumed_positions);
    END(verifier_options, checkpoint);
    END(verdict, sha256);
    END(test_options, user);
    END(test_progress, answers);
    END(test_verdict, program_score);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_without_a_size_never_change),
        cmocka_unit_test(the_last_fields_of_the_first_release_stay_where_they_were),
        cmocka_unit_test(structs_that_may_grow_end_without_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
