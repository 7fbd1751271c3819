#include "run/scores.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "run/statistics.h"
#include "run/workload.h"

enum { FEWEST_PAIRS = 3 };

const char *const score_names[SCORE_KINDS] = {"single", "team", "multi", "perft"};

const char *suite_for_team(int threads) {
    return threads < 4    ? "scored"
           : threads < 16 ? "scored-24"
           : threads < 64 ? "scored-26"
                          : "scored-28";
}

/* One solver's way through the problems. A whole team is one lane. */
typedef struct Lane {
    int solved[MOST_PAIRS + 1]; /* before each round of the first half */
    double rate;                /* in the last round; not a number if that did not end */
    uint64_t earned;            /* useful nodes, in all rounds */
    Sample total;
} Lane;

/* A round of the first half takes problems for its time. One of the second half takes the same
 * problems as its partner did, as far as its time allows. */
typedef struct Round {
    int pair;
    bool second;
    double seconds;
} Round;

/* The measuring of one score. */
typedef struct Trial {
    ScoreKind kind;
    outflank_solver *solver; /* null if the score is not wanted */
    Workload workload;
    Lane *lanes;
    int lane_count;
    Round round;
    double round_start;
    int pairs;
    double durations[2 * MOST_PAIRS];
    double seconds, useful_nodes; /* of all rounds */
} Trial;

/* Only whole solves count, so a lane ends a little late, and is timed to its own end. */
static void run_lane(outflank_solver *solver, int index, void *user) {
    const Trial *trial = user;
    Round round = trial->round;
    Lane *lane = &trial->lanes[index];
    int solved = lane->solved[round.pair];
    int most = round.second ? lane->solved[round.pair + 1] : INT_MAX;
    uint64_t earned = 0;
    double seconds = 0;
    do {
        /* Lanes start apart, so that neighbours do different work. */
        const Problem *problem =
            &trial->workload.problems[(7 * index + solved++) % trial->workload.count];
        Sample sample;
        if (!attempt(solver, problem, NULL, &sample)) {
            lane->rate = NAN;
            return;
        }
        add_sample(&lane->total, sample);
        earned += problem->useful_nodes;
        seconds = wall_seconds() - trial->round_start;
    } while (solved < most && seconds < round.seconds && !lane->total.wrong);
    if (!round.second)
        lane->solved[round.pair + 1] = solved;
    lane->earned += earned;
    lane->rate = (double)earned / seconds;
}

static void run_as_one_lane(void *user) {
    Trial *trial = user;
    run_lane(trial->solver, 0, trial);
}

/* Useful nodes a second; not a number after an interrupt, a failure or a wrong answer. */
static double run_round(Trial *trial, Round round) {
    trial->round = round;
    trial->round_start = wall_seconds();
    outflank_status status = OUTFLANK_OK;
    if (trial->kind == SINGLE)
        status = outflank_run_on_fast_cores(run_as_one_lane, trial, NULL);
    else if (trial->kind == TEAM)
        run_as_one_lane(trial);
    else
        status = outflank_run_lanes(trial->solver, run_lane, NULL, trial);
    double rate = succeeded(status, "start the threads") ? 0 : NAN;
    for (int i = 0; i < trial->lane_count; i++)
        rate += trial->lanes[i].total.wrong ? NAN : trial->lanes[i].rate;
    return rate;
}

/* Its first solve starts the threads and brings in the memory, and does not count. */
static bool open_trial(Trial *trial, ScoreKind kind, outflank_config config, int cpus) {
    int at_once = config.threads < cpus ? config.threads : cpus;
    config.threads = kind == SINGLE ? 1 : kind == TEAM ? config.threads : at_once;
    trial->kind = kind;
    trial->lane_count = kind == TEAM ? 1 : config.threads;
    trial->lanes = must_have(calloc(trial->lane_count, sizeof(Lane)));
    bool loaded = kind == PERFT
                      ? workload_load(&trial->workload, "perft", 2)
                      : workload_load(&trial->workload, suite_for_team(kind == TEAM ? at_once : 1),
                                      MAX_PROBLEMS);
    trial->solver = loaded ? open_solver(&config) : NULL;
    return trial->solver && run_round(trial, (Round){0}) > 0;
}

static bool add_round(Trial *trial, Score *score, Round round) {
    double rate = run_round(trial, round);
    double seconds = wall_seconds() - trial->round_start;
    trial->seconds += seconds;
    trial->useful_nodes += rate * seconds;
    trial->durations[score->rounds] = seconds;
    score->rates[score->rounds++] = rate;
    return rate > 0;
}

/* In the first half, a round that overran shortens the next, or takes its place. In the second, a
 * round may take twice as long as its partner. */
static bool take_turn(Trial *trial, Score *score, int turn, double seconds) {
    int pair = turn - MOST_PAIRS;
    if (pair >= 0)
        return pair >= trial->pairs ||
               add_round(trial, score, (Round){pair, true, 2 * trial->durations[pair]});
    double left = seconds * (turn + 1) / (2 * MOST_PAIRS) - trial->seconds;
    return (left <= 0 && trial->pairs >= FEWEST_PAIRS) ||
           add_round(trial, score, (Round){trial->pairs++, false, left});
}

/* A score's own few rounds may be calm by chance, so its interval is at least the run's average. */
static double average_factor(const Scores *scores) {
    Series factors = {0};
    for (const Score *score = scores->of; score < scores->of + SCORE_KINDS; score++)
        if (score->rounds > 0)
            series_add(&factors, rerun_factor(score->rates, score->rounds));
    return exp(factors.mean);
}

static void finish_score(Score *score, const Trial *trial, double least_factor) {
    double factor = fmax(rerun_factor(score->rates, score->rounds), least_factor);
    score->value = round(trial->useful_nodes / trial->seconds);
    score->low = round(score->value / factor);
    score->high = round(score->value * factor);
}

static Losses team_losses(const Scores *scores, const Lane *team) {
    if (scores->of[SINGLE].value == 0 || scores->of[TEAM].value == 0)
        return (Losses){NAN, NAN, NAN, NAN};
    double efficiency = scores->of[TEAM].value / scores->of[SINGLE].value / scores->threads;
    double growth = (double)team->total.nodes / (double)team->earned;
    double idle = team->total.idle_seconds / team->total.seconds / scores->threads;
    return (Losses){efficiency, growth - 1, idle, efficiency * growth / (1 - idle)};
}

/* Returns whether an answer was wrong. */
static bool close_trial(Trial *trial) {
    bool wrong = false;
    for (int i = 0; i < trial->lane_count; i++)
        wrong |= trial->lanes[i].total.wrong;
    close_solver(trial->solver);
    free(trial->lanes);
    free(trial->workload.problems);
    return wrong;
}

/* The scores take turns, so that each sees the machine's changes of speed over the whole run. */
Scores measure_scores(const outflank_config *config, int cpus, ScoreKind only, double seconds) {
    Scores scores = {.version = SCORES_VERSION, .seconds = seconds, .threads = config->threads};
    Trial trials[SCORE_KINDS] = {0};
    bool going = true;
    for (ScoreKind kind = 0; going && kind < SCORE_KINDS; kind++)
        if (only == kind || only == SCORE_KINDS)
            going = open_trial(&trials[kind], kind, *config, cpus);
    for (int turn = 0; turn < 2 * MOST_PAIRS; turn++)
        for (ScoreKind kind = 0; going && kind < SCORE_KINDS; kind++)
            if (trials[kind].solver) {
                progress_show("scoring: round %d of %d, %s", turn + 1, 2 * MOST_PAIRS,
                              score_names[kind]);
                going = take_turn(&trials[kind], &scores.of[kind], turn, seconds);
            }
    progress_erase();
    for (ScoreKind kind = 0; going && kind < SCORE_KINDS; kind++)
        if (trials[kind].solver)
            finish_score(&scores.of[kind], &trials[kind], average_factor(&scores));
    scores.losses = team_losses(&scores, trials[TEAM].lanes);
    bool wrong = false;
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++)
        wrong |= close_trial(&trials[kind]);
    return going ? scores : (Scores){.wrong = wrong};
}
