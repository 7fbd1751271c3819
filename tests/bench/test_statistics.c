/* The scores' intervals and the flag for a slowdown, on made-up machines. */
#include <math.h>

#include "base/random.h"
#include "run/statistics.h"
#include "support/testing.h"

enum { ROUNDS = 12, TRIALS = 4000 };

/* Standard deviations of the logarithm of the speed. */
typedef struct Noise {
    double jitter; /* in each round on its own */
    double wander; /* that lasts for a few rounds */
    double offset; /* that lasts for a whole run */
} Noise;

static double normal(Random *random) {
    double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += (double)(random_next(random) >> 11) * 0x1p-53;
    return sum - 6;
}

/* Returns the score. The positions of some rounds are a third faster than those of others. */
static double run(Random *random, Noise noise, double *rates, int count) {
    double offset = noise.offset * normal(random);
    double wander = noise.wander * normal(random);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        double positions = i % (count / 2) % 2 ? 0.15 : -0.15;
        wander = 0.8 * wander + 0.6 * noise.wander * normal(random);
        sum += rates[i] = exp(positions + offset + wander + noise.jitter * normal(random));
    }
    return sum / count;
}

static double coverage(Noise noise, int count) {
    Random random = {1};
    int inside = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double rates[ROUNDS];
        double rerun = run(&random, noise, rates, count);
        double score = run(&random, noise, rates, count);
        inside += fabs(log(rerun / score)) <= log(rerun_factor(rates, count));
    }
    return (double)inside / TRIALS;
}

TEST(reruns_fall_inside_on_noisy_machines) {
    const Noise machines[] = {{0.002, 0, 0.002},  {0.1, 0, 0},        {0.005, 0, 0.02},
                              {0.02, 0.02, 0.02}, {0.03, 0.05, 0.01}, {0.06, 0.08, 0.03}};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        assert_in_range(100 * coverage(machines[i], ROUNDS), 94, 100);
        assert_in_range(100 * coverage(machines[i], ROUNDS / 2), 92, 100);
    }
}

TEST(the_interval_is_no_wider_than_it_must_be) {
    assert_in_range(100 * coverage((Noise){0.02, 0.02, 0.02}, ROUNDS), 0, 98);
    double rates[ROUNDS];
    run(&(Random){1}, (Noise){0}, rates, ROUNDS);
    assert_in_range(1000 * rerun_factor(rates, ROUNDS), 1050, 1060);
}

/* The percentage of runs that are flagged, if the speed changes by that factor at that round. */
static int flagged(int round, double factor) {
    Random random = {1};
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double rates[ROUNDS];
        run(&random, (Noise){0.015, 0.015, 0.02}, rates, ROUNDS);
        for (int i = round; i < ROUNDS; i++)
            rates[i] *= factor;
        count += slowdown(rates, ROUNDS) > 0;
    }
    return 100 * count / TRIALS;
}

TEST(a_run_that_slows_is_flagged) {
    assert_in_range(flagged(6, 0.9), 95, 100);
    assert_in_range(flagged(3, 0.8), 95, 100);
    assert_in_range(flagged(9, 0.5), 99, 100);
    assert_int_equal(flagged(0, 1), 0);
    assert_int_equal(flagged(6, 1.3), 0);
    assert_float_equal(slowdown((double[]){10, 20, 30, 8, 16, 24}, 6), 0.2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reruns_fall_inside_on_noisy_machines),
                                       cmocka_unit_test(the_interval_is_no_wider_than_it_must_be),
                                       cmocka_unit_test(a_run_that_slows_is_flagged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
