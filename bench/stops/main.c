/* outflank-stop-times: how long a solve takes to return after a cancel, or after its time limit. */
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/random.h"
#include "board/moves.h"
#include "frame/frame.h"
#include "frame/program.h"

enum { FEWEST_EMPTIES = 24, EMPTIES_STEP = 6, MOST_TRIALS = 1000 };

static int trials = 16;
static double longest_wait = 0.3;

static const Option stop_options[] = {
    INT_OPTION("trials", "N", &trials, 1, MOST_TRIALS, "Stops at each depth (16)"),
    SECONDS_OPTION("wait", &longest_wait, "The longest time before a stop (0.3)"), END_OF_OPTIONS};

typedef struct Stop {
    outflank_solver *solver;
    double wait;
    double moment; /* by clock_seconds */
} Stop;

static void *cancel_later(void *argument) {
    Stop *stop = argument;
    clock_sleep(stop->wait);
    stop->moment = clock_seconds();
    outflank_cancel(stop->solver);
    return NULL;
}

static outflank_position random_position(Random *random, int empties) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    while (board_empties(board) > empties) {
        Bits moves = board_moves(board);
        board = moves ? board_play(board, random_square(random, moves)) : board_of(&start);
    }
    return position_of(board, OUTFLANK_BLACK);
}

/* In seconds; below zero if the solve failed or ended by itself. */
static double time_stop(outflank_solver *solver, Random *random, int empties, bool by_cancel) {
    outflank_position position = random_position(random, empties);
    double share = (1 + random_below(random, 1000)) / 1000.0;
    Stop stop = {solver, longest_wait * share * share, 0};
    outflank_request request = {.size = sizeof request,
                                .flags = random_below(random, 4) ? 0 : OUTFLANK_ALL_MOVES,
                                .time_limit = by_cancel ? 0 : stop.wait};
    outflank_result result = {.size = sizeof result};
    pthread_t canceller;
    stop.moment = clock_seconds() + stop.wait;
    if (by_cancel && pthread_create(&canceller, NULL, cancel_later, &stop) != 0) {
        fail(EXIT_SYSTEM, "cannot start a thread");
        return -1;
    }
    bool solved = succeeded(outflank_solve(solver, &position, &request, &result), "solve");
    double end = clock_seconds();
    if (by_cancel)
        pthread_join(canceller, NULL);
    outflank_resume(solver);
    return solved && result.outcome == OUTFLANK_OUTCOME_STOPPED ? end - stop.moment : -1;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(int empties, double *times, int count, double start) {
    qsort(times, count, sizeof *times, by_value);
    Text text = {0};
    if (shared.json) {
        text_add_json(&text, json_pack("{si si sf sf sf}", "empties", empties, "stops", count,
                                       "median_seconds", times[count / 2], "worst_seconds",
                                       times[count - 1], "start_seconds", start));
    } else {
        text_printf(&text,
                    "%d empties, %3d stops: median %6.2f ms, worst %6.2f ms; start-up %6.2f ms\n",
                    empties, count, 1e3 * times[count / 2], 1e3 * times[count - 1], 1e3 * start);
    }
    output_text(&text);
    text_free(&text);
}

/* Starting threads cannot be cut short, so it is timed apart. */
static double time_start(outflank_solver *solver, Random *random, int empties) {
    outflank_position position = random_position(random, empties);
    outflank_result result = {.size = sizeof result};
    outflank_cancel(solver);
    succeeded(outflank_solve(solver, &position, NULL, &result), "solve");
    outflank_resume(solver);
    return result.seconds;
}

/* Each depth gets a new solver, so the first stops come while its table is being paged in. */
static void run_stops(Arguments operands) {
    if (refuse_operands(operands))
        return;
    Random random = {1};
    for (int empties = FEWEST_EMPTIES; empties <= 60 && !final_exit_code();
         empties += EMPTIES_STEP) {
        outflank_solver *solver = NULL;
        if (!succeeded(outflank_solver_create(&shared.config, &solver), "make a solver"))
            return;
        double start = time_start(solver, &random, empties);
        double times[MOST_TRIALS];
        int count = 0;
        for (int trial = 0; trial < trials; trial++) {
            times[count] = time_stop(solver, &random, empties, trial % 2 == 0);
            count += times[count] >= 0;
        }
        outflank_solver_destroy(solver);
        if (count > 0)
            report(empties, times, count, start);
    }
}

static const Command stop_command = {
    .name = "stop-times",
    .standalone = true,
    .summary = "Time how long solves take to return after a cancel or a time limit",
    .options = {stop_options},
    .run = run_stops,
};

int main(int argc, char **argv) {
    return run_standalone(&stop_command, argc, argv);
}
