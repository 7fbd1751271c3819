#include "parallel/team.h"

#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "parallel/runtime.h"

/* Where there is a choice, ticks go by a clock that cannot be set back. */
#if _POSIX_CLOCK_SELECTION > 0
#define TICK_CLOCK CLOCK_MONOTONIC
#define CHOOSE_CLOCK(attributes) pthread_condattr_setclock(attributes, TICK_CLOCK)
#else
#define TICK_CLOCK CLOCK_REALTIME
#define CHOOSE_CLOCK(attributes) 0
#endif

struct Team {
    pid_t process;
    int wanted;
    Placement *placement;
    pthread_t opener;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t posted;
    pthread_cond_t finished;
    int size; /* 0 until the team is open */
    TeamJob job;
    uint64_t jobs_posted;
    int busy_members;
    bool closing;
};

static void serve(Team *team, int member, int size) {
    const Placement *placement = size == team->wanted ? team->placement : NULL;
    placement_bind(placement, member);
    pthread_mutex_lock(&team->lock);
    if (member == 0) {
        team->size = size;
        pthread_cond_broadcast(&team->finished);
    }
    for (uint64_t jobs_done = 0;; jobs_done++) {
        while (team->jobs_posted == jobs_done && !team->closing)
            pthread_cond_wait(&team->posted, &team->lock);
        if (team->closing)
            break;
        TeamJob job = team->job;
        pthread_mutex_unlock(&team->lock);
        job.run(job.context, member);
        pthread_mutex_lock(&team->lock);
        if (--team->busy_members == 0)
            pthread_cond_broadcast(&team->finished);
    }
    pthread_mutex_unlock(&team->lock);
    placement_unbind(placement); /* the runtime may lend this thread to someone else */
}

static void *open_team(void *argument) {
    Team *team = argument;
    omp_set_dynamic(0);
#pragma omp parallel num_threads(team->wanted) default(none) shared(team)
    serve(team, omp_get_thread_num(), omp_get_num_threads());
    return NULL;
}

/* New threads inherit the signal mask, and the host program's signals are not theirs to take. */
static bool start_opener(Team *team) {
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    static const int own_faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF};
    for (size_t i = 0; i < sizeof own_faults / sizeof *own_faults; i++)
        sigdelset(&blocked, own_faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = runtime_start_opener(team->wanted, &team->opener, open_team, team);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static bool init_ticking(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0)
        return false;
    bool ready = CHOOSE_CLOCK(&attributes) == 0 && pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return ready;
}

outflank_status team_create(int threads, outflank_bind bind, Team **created) {
    Team *team = malloc(sizeof *team);
    if (!team)
        return OUTFLANK_ERROR_MEMORY;
    *team = (Team){.process = getpid(),
                   .wanted = threads,
                   .placement = runtime_binds() ? NULL : placement_create(threads, bind),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .posted = PTHREAD_COND_INITIALIZER};
    if (!init_ticking(&team->finished) || !start_opener(team)) {
        placement_destroy(team->placement);
        free(team);
        return OUTFLANK_ERROR_THREADS;
    }
    pthread_mutex_lock(&team->lock);
    while (team->size == 0)
        pthread_cond_wait(&team->finished, &team->lock);
    pthread_mutex_unlock(&team->lock);
    *created = team;
    return OUTFLANK_OK;
}

void team_destroy(Team *team) {
    if (!team)
        return;
    if (team_alive(team)) {
        pthread_mutex_lock(&team->lock);
        team->closing = true;
        pthread_cond_broadcast(&team->posted);
        pthread_mutex_unlock(&team->lock);
        pthread_join(team->opener, NULL);
        pthread_cond_destroy(&team->posted);
        pthread_cond_destroy(&team->finished);
        pthread_mutex_destroy(&team->lock);
    }
    placement_destroy(team->placement);
    free(team);
}

bool team_alive(const Team *team) {
    return team->process == getpid();
}

int team_size(const Team *team) {
    return team->size;
}

const Placement *team_placement(const Team *team) {
    return team->size == team->wanted ? team->placement : NULL;
}

static struct timespec next_tick(void) {
    struct timespec time;
    clock_gettime(TICK_CLOCK, &time);
    time.tv_nsec += (long)(TICK_SECONDS * 1e9);
    time.tv_sec += time.tv_nsec / 1000000000;
    time.tv_nsec %= 1000000000;
    return time;
}

void team_run(Team *team, TeamJob job) {
    pthread_mutex_lock(&team->lock);
    team->job = job;
    team->jobs_posted++;
    team->busy_members = team->size;
    pthread_cond_broadcast(&team->posted);
    while (team->busy_members > 0) {
        struct timespec until = next_tick();
        if (pthread_cond_timedwait(&team->finished, &team->lock, &until) != 0 && job.tick) {
            pthread_mutex_unlock(&team->lock);
            job.tick(job.context);
            pthread_mutex_lock(&team->lock);
        }
    }
    pthread_mutex_unlock(&team->lock);
}
