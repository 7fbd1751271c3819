#include "round.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "draw.h"
#include "races/stalls.h"
#include "support/judge.h"
#include "support/verdict.h"

enum { MOST_CALLS = 40, MOST_ERRANDS = 12, FEWEST_UNSOLVABLE_EMPTIES = 36 };

typedef struct Round {
    Random random;
    outflank_solver *solver;
    Board board;         /* the calls are about it and its relatives */
    double call_seconds; /* of the latest calls that were not stopped */
    Log *log;
    Tally *tally;
} Round;

typedef struct Errand {
    Board board;
    int side;
    outflank_request request;
    outflank_result result;
} Errand;

typedef struct Errands {
    Errand list[MOST_ERRANDS];
    int count;
    atomic_int next;
} Errands;

typedef struct Canceller {
    outflank_solver *solver;
    double delay;
    pthread_t thread;
} Canceller;

static void *cancel_later(void *argument) {
    const Canceller *canceller = argument;
    clock_sleep(canceller->delay);
    outflank_cancel(canceller->solver);
    return NULL;
}

/* Anywhere in a call like the latest, and often near its start. */
static double draw_moment(Round *round) {
    double share = draw_between(&round->random, 1, 1200) / 1000.0;
    return round->call_seconds * share * (one_in(&round->random, 3) ? share : 1);
}

static Errand draw_errand(Round *round, Board board, int score) {
    Errand errand = {.board = board, .result.size = sizeof errand.result};
    errand.side = random_below(&round->random, 2);
    errand.request = draw_request(&round->random, score);
    return errand;
}

static void log_errand(const Round *round, const Errand *errand, const char *stage) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position position = position_of(errand->board, errand->side);
    outflank_position_text(&position, text);
    const outflank_request *request = &errand->request;
    const outflank_result *result = &errand->result;
    snprintf(round->log->call, LOG_LINE,
             "%s %s, flags %u, window %d,%d, time limit %g: outcome %d, %d to %d, move %d", stage,
             text, request->flags, request->window_lower, request->window_upper,
             request->time_limit, result->outcome, result->lower, result->upper, result->move);
    atomic_fetch_add(&round->log->steps, 1);
}

static void run_errands(outflank_solver *solver, int lane, void *user) {
    (void)lane;
    Errands *errands = user;
    for (int i; (i = atomic_fetch_add(&errands->next, 1)) < errands->count;) {
        Errand *errand = &errands->list[i];
        outflank_position position = position_of(errand->board, errand->side);
        REQUIRE(outflank_solve(solver, &position, &errand->request, &errand->result) ==
                OUTFLANK_OK);
    }
}

/* One errand gets all the threads, and several get a lane each. A delay of 0 is no cancel. */
static void make_call(Round *round, Errands *errands, double cancel_delay) {
    log_errand(round, errands->list, errands->count > 1 ? "in lanes, starting with" : "solving");
    Canceller canceller = {.solver = round->solver, .delay = cancel_delay};
    if (cancel_delay > 0)
        REQUIRE(pthread_create(&canceller.thread, NULL, cancel_later, &canceller) == 0);
    if (errands->count > 1)
        REQUIRE(outflank_run_lanes(round->solver, run_errands, NULL, errands) == OUTFLANK_OK);
    else
        run_errands(round->solver, 0, errands);
    if (cancel_delay > 0) {
        pthread_join(canceller.thread, NULL);
        outflank_resume(round->solver);
    }
    for (const Errand *errand = errands->list; errand < errands->list + errands->count; errand++) {
        log_errand(round, errand, "checking");
        bool stopped = errand->result.outcome == OUTFLANK_OUTCOME_STOPPED;
        REQUIRE(!stopped || cancel_delay > 0 || errand->request.time_limit > 0);
        check_form(errand->board, &errand->request, &errand->result);
        if (board_empties(errand->board) < FEWEST_UNSOLVABLE_EMPTIES)
            check_truth(errand->board, &errand->result);
        round->tally->results++;
        round->tally->stopped += stopped;
        round->tally->nodes += errand->result.nodes;
    }
}

static void call_on_relatives(Round *round) {
    Random *random = &round->random;
    Errands errands = {.count = one_in(random, 16) ? draw_between(random, 2, MOST_ERRANDS) : 1};
    double cancel_delay = one_in(random, 4) ? draw_moment(round) : 0;
    for (int i = 0; i < errands.count; i++) {
        Board board = draw_relative(random, round->board);
        errands.list[i] = draw_errand(round, board, judge_score(board));
        errands.list[i].request.time_limit = one_in(random, 6) ? draw_moment(round) : 0;
    }
    make_call(round, &errands, cancel_delay);
    const outflank_result *result = &errands.list->result;
    if (result->outcome == OUTFLANK_OUTCOME_EXACT)
        round->call_seconds = (round->call_seconds + result->seconds) / 2;
}

/* Only the stop can end this call. */
static void call_on_opening(Round *round) {
    Random *random = &round->random;
    Board board = draw_board(random, draw_between(random, FEWEST_UNSOLVABLE_EMPTIES, 60));
    Errands errands = {.list = {draw_errand(round, board, 0)}, .count = 1};
    double moment = 1e-5 * draw_between(random, 1, 2 << random_below(random, 11));
    bool timed = one_in(random, 2);
    errands.list->request.time_limit = timed ? moment : 0;
    make_call(round, &errands, timed ? 0 : moment);
}

/* Most rounds are small, since a race needs many splits and not many nodes. */
static int draw_empties(Random *random, int most) {
    if (one_in(random, 8))
        return draw_between(random, most > PLAIN_JUDGE_EMPTIES ? PLAIN_JUDGE_EMPTIES : 0, most);
    return min_int(draw_between(random, one_in(random, 8) ? 0 : 9, 12), most);
}

void run_round(uint64_t seed, Limits limits, Log *log, Tally *tally) {
    Round round = {
        .random = random_stream(seed, 0), .call_seconds = 1e-3, .log = log, .tally = tally};
    log->seed = seed;
    strcpy(log->call, "none yet");
    stalls_seed(seed);
    int empties = draw_empties(&round.random, limits.empties);
    round.solver = draw_solver(&round.random, empties, limits.threads, log->solver);
    round.board = draw_board(&round.random, empties);
    int calls =
        draw_between(&round.random, 1, MOST_CALLS / (empties > PLAIN_JUDGE_EMPTIES ? 4 : 1));
    for (int call = 0; call < calls; call++)
        if (one_in(&round.random, 40))
            call_on_opening(&round);
        else
            call_on_relatives(&round);
    strcpy(log->call, "destroying the solver");
    outflank_solver_destroy(round.solver);
}
