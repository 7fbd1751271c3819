/* outflank-soak: random solvers and calls, for as long as wanted, with every result checked. */
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "races/stalls.h"
#include "round.h"
#include "support/verdict.h"

#ifndef STALLS_EXPECTED
#define STALLS_EXPECTED false
#endif

#define REPORT_SECONDS 60

typedef struct Setting {
    const char *name;
    const char *help;
    int64_t value, lowest, highest;
} Setting;

enum { SECONDS, ROUNDS, SEED, REPLAY, EMPTIES, THREADS, PATIENCE, SETTINGS };

static Setting settings[SETTINGS] = {
    [SECONDS] = {"seconds", "Start no round after this long (60 without --rounds)", 0, 1,
                 INT32_MAX},
    [ROUNDS] = {"rounds", "Stop after this many rounds", 0, 1, INT64_MAX},
    [SEED] = {"seed", "Of the first round; the next has one more (from the clock)", 0, 1,
              INT64_MAX},
    [REPLAY] = {"replay", "Repeat the round of this seed", 0, 1, INT64_MAX},
    [EMPTIES] = {"empties", "The largest position that is solved to the end (20)", 20, 0, 26},
    [THREADS] = {"threads", "The most threads of a solver (64)", 64, 1, 64},
    [PATIENCE] = {"patience", "Seconds after which a call counts as a hang (60)", 60, 1, 86400}};

static int64_t value_of(int setting) {
    return settings[setting].value;
}

static bool read_settings(int argc, char **argv) {
    struct option options[SETTINGS + 1] = {0};
    for (int i = 0; i < SETTINGS; i++)
        options[i] = (struct option){settings[i].name, required_argument, NULL, i};
    for (int found; (found = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (found >= SETTINGS)
            return false;
        Setting *setting = &settings[found];
        char *end = NULL;
        setting->value = strtoll(optarg, &end, 10);
        if (end == optarg || *end || setting->value < setting->lowest ||
            setting->value > setting->highest) {
            fprintf(stderr, "--%s takes a number from %" PRId64 " to %" PRId64 "\n", setting->name,
                    setting->lowest, setting->highest);
            return false;
        }
    }
    if (!value_of(SECONDS) && !value_of(ROUNDS))
        settings[SECONDS].value = 60;
    if (value_of(REPLAY) || !value_of(SEED))
        settings[SEED].value = value_of(REPLAY) ? value_of(REPLAY) : (int64_t)time(NULL) * 1000000;
    return optind == argc;
}

static void report(int64_t rounds, Tally tally, double seconds) {
    printf("%.0f s: %" PRId64 " rounds, %" PRIu64 " results (%" PRIu64 " stopped), %" PRIu64
           " nodes, %" PRIu64 " stalls: all right\n",
           seconds, rounds, tally.results, tally.stopped, tally.nodes, stalls_so_far());
    fflush(stdout);
}

static void soak(Log *log) {
    Limits limits = {(int)value_of(EMPTIES), (int)value_of(THREADS)};
    Tally tally = {0};
    double start = clock_seconds();
    double seconds = 0;
    double next_report = REPORT_SECONDS;
    int64_t rounds = 0;
    do {
        if (seconds >= next_report) {
            report(rounds, tally, seconds);
            next_report += REPORT_SECONDS;
        }
        run_round((uint64_t)value_of(SEED) + (value_of(REPLAY) ? 0 : rounds), limits, log, &tally);
        seconds = clock_seconds() - start;
    } while (++rounds != value_of(ROUNDS) &&
             (!value_of(SECONDS) || seconds < (double)value_of(SECONDS)));
    REQUIRE(!STALLS_EXPECTED || stalls_so_far() > 0);
    report(rounds, tally, seconds);
}

int main(int argc, char **argv) {
    if (!read_settings(argc, argv)) {
        fputs("Usage: outflank-soak [OPTION...]\n", stderr);
        for (int i = 0; i < SETTINGS; i++)
            fprintf(stderr, "  --%-8s N  %s\n", settings[i].name, settings[i].help);
        return 2;
    }
    printf("Starting from seed %" PRId64 "\n", value_of(SEED));
    uint64_t seed = 0;
    if (watch_over(soak, (int)value_of(PATIENCE), &seed))
        return 0;
    fprintf(stderr,
            "FAILED at seed %" PRIu64 ". To repeat that round:\n  %s --replay %" PRIu64
            " --empties %" PRId64 " --threads %" PRId64 "\n",
            seed, argv[0], seed, value_of(EMPTIES), value_of(THREADS));
    return 1;
}
