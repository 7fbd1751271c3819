/* Times the three ways to count, and a plain loop, in turn on one thread in AVX2. */
#include <outflank.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "plain_loop.h"

enum { PLAIN_LOOP = OUTFLANK_PERFT_PLAYED + 1, WAYS, MAX_DEPTH = 20, MAX_ROUNDS = 99 };

static const char *const way_names[WAYS] = {"hashed", "bulk", "played", "plain loop"};

/* 0 on failure. */
static uint64_t count_by(int way, outflank_solver *solver, int depth) {
    outflank_position start = outflank_start_position();
    if (way == PLAIN_LOOP)
        return plain_perft(board_of(&start), depth);
    outflank_perft_request request = {.size = sizeof request, .depth = depth, .method = way};
    outflank_perft_result result = {.size = sizeof result};
    return outflank_perft(solver, &start, &request, &result) == OUTFLANK_OK ? result.count.low : 0;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_median(const char *unit, double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    printf("  %6.2f (%.2f to %.2f) %s", (values[count / 2] + values[(count - 1) / 2]) / 2,
           values[0], values[count - 1], unit);
}

static bool measure(outflank_solver *solver, int depth, int rounds) {
    double speeds[WAYS][MAX_ROUNDS];
    double ratios[WAYS][MAX_ROUNDS];
    uint64_t leaves = 0;
    for (int round = 0; round < rounds; round++)
        for (int way = PLAIN_LOOP; way >= 0; way--) {
            double start = clock_seconds();
            uint64_t count = count_by(way, solver, depth);
            speeds[way][round] = (double)count / (clock_seconds() - start) / 1e9;
            ratios[way][round] = speeds[way][round] / speeds[PLAIN_LOOP][round];
            if (leaves > 0 && count != leaves)
                return false;
            leaves = count;
        }
    printf("Depth %d, one thread; the median of %d rounds, and their range\n", depth, rounds);
    for (int way = 0; way < WAYS; way++) {
        printf("%-10s", way_names[way]);
        print_median("G leaves/s", speeds[way], rounds);
        print_median("times the plain loop\n", ratios[way], rounds);
    }
    return true;
}

/* -1 if it is no number up to the maximum. */
static int number(const char *text, int maximum) {
    char *rest = NULL;
    long value = strtol(text, &rest, 10);
    return *rest || value < 0 || value > maximum ? -1 : (int)value;
}

int main(int argc, char **argv) {
    int depth = argc > 1 ? number(argv[1], MAX_DEPTH) : 11;
    int rounds = argc > 2 ? number(argv[2], MAX_ROUNDS) : 5;
    if (argc > 3 || depth < 2 || rounds < 1) {
        fprintf(stderr, "usage: outflank-perft-speeds [DEPTH, 2 to %d [ROUNDS, 1 to %d]]\n",
                MAX_DEPTH, MAX_ROUNDS);
        return 2;
    }
    outflank_config config = {.size = sizeof config, .threads = 1, .isa = OUTFLANK_ISA_AVX2};
    outflank_solver *solver = NULL;
    outflank_status status = outflank_solver_create(&config, &solver);
    if (status != OUTFLANK_OK) {
        fprintf(stderr, "cannot make an AVX2 solver: %s\n", outflank_status_text(status));
        return 2;
    }
    bool agreed = measure(solver, depth, rounds);
    if (!agreed)
        fputs("the counts differ\n", stderr);
    outflank_solver_destroy(solver);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("cannot write the output\n", stderr);
        return 4;
    }
    return !agreed;
}
