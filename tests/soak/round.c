#include "round.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "draw.h"
#include "races/stalls.h"
#include "support/judge.h"
#include "support/verdict.h"

enum { MOST_CALLS = 40, MOST_SOLVES = 12, FEWEST_UNSOLVABLE_EMPTIES = 36 };

typedef struct Round {
    Random random;
    outflank_solver *solver;
    Board board;         /* the calls are about it and its relatives */
    double call_seconds; /* of the latest calls that were not stopped */
    Log *log;
    Tally *tally;
} Round;

typedef struct Solve {
    Board board;
    int side;
    outflank_request request;
    outflank_result result;
} Solve;

typedef struct Solves {
    Solve list[MOST_SOLVES];
    int count;
    atomic_int next;
} Solves;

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

static Solve draw_solve(Round *round, Board board, int score) {
    Solve solve = {.board = board, .result.size = sizeof solve.result};
    solve.side = random_below(&round->random, 2);
    solve.request = draw_request(&round->random, score);
    return solve;
}

static void log_solve(const Round *round, const Solve *solve, const char *stage) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position position = position_of(solve->board, solve->side);
    outflank_position_text(&position, text);
    const outflank_request *request = &solve->request;
    const outflank_result *result = &solve->result;
    snprintf(round->log->call, LOG_LINE,
             "%s %s, flags %u, window %d,%d, time limit %g: outcome %d, %d to %d, move %d", stage,
             text, request->flags, request->window_lower, request->window_upper,
             request->time_limit, result->outcome, result->lower, result->upper, result->move);
    atomic_fetch_add(&round->log->steps, 1);
}

static void run_solves(outflank_solver *solver, int lane, void *user) {
    (void)lane;
    Solves *solves = user;
    for (int i; (i = atomic_fetch_add(&solves->next, 1)) < solves->count;) {
        Solve *solve = &solves->list[i];
        outflank_position position = position_of(solve->board, solve->side);
        REQUIRE(outflank_solve(solver, &position, &solve->request, &solve->result) == OUTFLANK_OK);
    }
}

/* One solve gets all the threads, and several get a lane each. A delay of 0 is no cancel. */
static void make_call(Round *round, Solves *solves, double cancel_delay) {
    log_solve(round, solves->list, solves->count > 1 ? "in lanes, starting with" : "solving");
    Canceller canceller = {.solver = round->solver, .delay = cancel_delay};
    if (cancel_delay > 0)
        REQUIRE(pthread_create(&canceller.thread, NULL, cancel_later, &canceller) == 0);
    if (solves->count > 1)
        REQUIRE(outflank_run_lanes(round->solver, run_solves, NULL, solves) == OUTFLANK_OK);
    else
        run_solves(round->solver, 0, solves);
    if (cancel_delay > 0) {
        pthread_join(canceller.thread, NULL);
        outflank_resume(round->solver);
    }
    for (const Solve *solve = solves->list; solve < solves->list + solves->count; solve++) {
        log_solve(round, solve, "checking");
        bool stopped = solve->result.outcome == OUTFLANK_OUTCOME_STOPPED;
        REQUIRE(!stopped || cancel_delay > 0 || solve->request.time_limit > 0);
        check_form(solve->board, &solve->request, &solve->result);
        if (board_empties(solve->board) < FEWEST_UNSOLVABLE_EMPTIES)
            check_truth(solve->board, &solve->result);
        round->tally->results++;
        round->tally->stopped += stopped;
        round->tally->nodes += solve->result.nodes;
    }
}

static void call_on_relatives(Round *round) {
    Random *random = &round->random;
    Solves solves = {.count = one_in(random, 16) ? draw_between(random, 2, MOST_SOLVES) : 1};
    double cancel_delay = one_in(random, 4) ? draw_moment(round) : 0;
    for (int i = 0; i < solves.count; i++) {
        Board board = draw_relative(random, round->board);
        solves.list[i] = draw_solve(round, board, judge_score(board));
        solves.list[i].request.time_limit = one_in(random, 6) ? draw_moment(round) : 0;
    }
    make_call(round, &solves, cancel_delay);
    const outflank_result *result = &solves.list->result;
    if (result->outcome == OUTFLANK_OUTCOME_EXACT)
        round->call_seconds = (round->call_seconds + result->seconds) / 2;
}

/* Only the stop can end this call. */
static void call_on_opening(Round *round) {
    Random *random = &round->random;
    Board board = draw_board(random, draw_between(random, FEWEST_UNSOLVABLE_EMPTIES, 60));
    Solves solves = {.list = {draw_solve(round, board, 0)}, .count = 1};
    double moment = 1e-5 * draw_between(random, 1, 2 << random_below(random, 11));
    bool timed = one_in(random, 2);
    solves.list->request.time_limit = timed ? moment : 0;
    make_call(round, &solves, timed ? 0 : moment);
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
