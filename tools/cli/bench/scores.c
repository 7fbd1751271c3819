#include "bench/scores.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "bench/median.h"

/* A larger machine runs several teams side by side, so that one set of positions fills any. */
enum { LARGEST_TEAM = 8, MOST_ROUNDS = 64, MOST_POSITIONS = 32 };

#define TEAM_HASH_BYTES ((uint64_t)256 << 20)

/* A score is this over the seconds that the set takes. */
#define SCALE 10000

typedef struct Trial {
    const Workload *workload;
    double ends;
    atomic_int unfinished; /* teams in their first round */
    atomic_bool failed;
} Trial;

typedef struct Team {
    Trial *trial;
    outflank_solver *solver;
    pthread_t thread;
    int threads;
    int solved;
    double times[MOST_POSITIONS][MOST_ROUNDS];
    double nodes[MOST_POSITIONS]; /* summed over the rounds */
    double seconds, idle_seconds;
} Team;

/* In sets a second, and nodes a set. */
typedef struct Pace {
    double rate, nodes, idle;
} Pace;

static bool is_over(Trial *trial) {
    return trial->failed || interrupted() ||
           (trial->unfinished == 0 && wall_seconds() > trial->ends);
}

static void stop_if_over(const outflank_progress *progress, void *user) {
    (void)progress;
    Team *team = user;
    if (is_over(team->trial))
        outflank_cancel(team->solver);
}

static void *run_team(void *user) {
    Team *team = user;
    Trial *trial = team->trial;
    int count = trial->workload->count;
    while (!is_over(trial)) {
        int index = team->solved % count;
        const Problem *problem = &trial->workload->problems[index];
        outflank_request request = {.size = sizeof request, .progress = stop_if_over, .user = team};
        outflank_result result = {.size = sizeof result};
        progress_show("scoring: about %.0f s left of this part",
                      fmax(trial->ends - wall_seconds(), 1));
        if (!succeeded(outflank_solve(team->solver, &problem->position, &request, &result),
                       "solve"))
            trial->failed = true;
        if (trial->failed || result.outcome != OUTFLANK_OUTCOME_EXACT)
            break;
        if (result.lower != problem->answer)
            trial->failed =
                !fail(EXIT_DISAGREED, "scored position %s: the answer is wrong", problem->name);
        team->times[index][team->solved / count % MOST_ROUNDS] = result.seconds;
        team->nodes[index] += (double)result.nodes;
        team->seconds += result.seconds;
        team->idle_seconds += result.idle_seconds;
        trial->unfinished -= ++team->solved == count;
    }
    return NULL;
}

/* Each position counts with its median time, which a burst of other work leaves alone. */
static Pace pace_of(Team *team) {
    int count = team->trial->workload->count;
    double seconds = 0;
    double nodes = 0;
    for (int i = 0; i < count; i++) {
        int rounds = team->solved / count + (i < team->solved % count);
        seconds += median(team->times[i], rounds < MOST_ROUNDS ? rounds : MOST_ROUNDS);
        nodes += team->nodes[i] / rounds;
    }
    return (Pace){1 / seconds, nodes, team->idle_seconds / team->seconds / team->threads};
}

static bool start_team(Team *team, outflank_config config, int teams) {
    config.threads = team->threads;
    config.bind = teams > 1 ? OUTFLANK_BIND_NONE : config.bind;
    config.hash_bytes = (uint64_t)fmax(fmin((double)config.hash_bytes / teams, TEAM_HASH_BYTES),
                                       OUTFLANK_MIN_HASH_BYTES);
    return succeeded(outflank_solver_create(&config, &team->solver), "make a solver") &&
           (pthread_create(&team->thread, NULL, run_team, team) == 0 ||
            succeeded(OUTFLANK_ERROR_THREADS, "start a team"));
}

/* A rate of 0 after a failure or an interrupt. */
static Pace run_trial(const Workload *workload, const outflank_config *config, int threads,
                      double seconds) {
    int count = (threads + LARGEST_TEAM - 1) / LARGEST_TEAM;
    Trial trial = {workload, wall_seconds() + seconds, count, false};
    Team *teams = must_have(calloc(count, sizeof *teams));
    int started = 0;
    for (; started < count; started++) {
        teams[started].trial = &trial;
        teams[started].threads = (threads + started) / count;
        if (!start_team(&teams[started], *config, count))
            break;
    }
    if (started < count)
        trial.failed = true;
    for (int i = 0; i < started; i++)
        pthread_join(teams[i].thread, NULL);
    Pace all = {0};
    for (int i = 0; i < count; i++) {
        Pace own = trial.failed || interrupted() ? (Pace){0} : pace_of(&teams[i]);
        all =
            (Pace){all.rate + own.rate, all.nodes + own.nodes / count, all.idle + own.idle / count};
        outflank_solver_destroy(teams[i].solver);
    }
    free(teams);
    return all;
}

Scores measure_scores(const outflank_config *config, double seconds) {
    Workload workload;
    Pace single = {0};
    Pace multi = {0};
    if (workload_load(&workload, (Arguments){1, (char *[]){"scored"}}, MOST_POSITIONS))
        single = multi = run_trial(&workload, config, 1, seconds);
    if (single.rate > 0 && config->threads > 1)
        multi = run_trial(&workload, config, config->threads, seconds);
    progress_erase();
    free(workload.problems);
    if (multi.rate == 0)
        return (Scores){0};
    double efficiency = multi.rate / single.rate / config->threads;
    double growth = multi.nodes / single.nodes;
    return (Scores){SCORES_VERSION,
                    round(SCALE * single.rate),
                    round(SCALE * multi.rate),
                    config->threads,
                    {efficiency, growth - 1, multi.idle, efficiency * growth / (1 - multi.idle)}};
}

void json_losses(Text *json, Losses losses) {
    json_double(json, "efficiency", losses.efficiency);
    json_double(json, "extra_nodes", losses.extra_nodes);
    json_double(json, "idle", losses.idle);
    json_double(json, "thread_speed", losses.thread_speed);
}

void json_scores(Text *json, const Scores *scores) {
    if (!scores->version) {
        json_none(json, "scores");
        return;
    }
    json_begin_object(json, "scores");
    json_int(json, "version", scores->version);
    json_double(json, "single", scores->single);
    json_double(json, "multi", scores->multi);
    json_int(json, "threads", scores->threads);
    json_losses(json, scores->losses);
    json_end_object(json);
}
