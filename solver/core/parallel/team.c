#include "parallel/team.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "parallel/openmp.h"

enum { PLAIN_STACK = 4 * SMALLEST_STACK };

/* A member that is a plain thread. */
typedef struct Member {
    Team *team;
    pthread_t thread;
} Member;

struct Team {
    pid_t process;
    int wanted;
    Placement *placement;
    Opener opener;
    Member *members; /* null if OpenMP has them */
    int members_started;
    clockid_t clock;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t posted;
    pthread_cond_t finished;
    int size; /* 0 until the team is open */
    TeamJob job;
    uint64_t jobs_posted;
    int busy_members;
    bool closing;
};

static void serve(void *context, int member, int size) {
    Team *team = context;
    const Placement *placement = size == team->wanted ? team->placement : NULL;
    system_spread_thread(member);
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

static void *serve_plainly(void *argument) {
    Member *member = argument;
    serve(member->team, (int)(member - member->team->members), member->team->wanted);
    return NULL;
}

static bool start_plain_threads(Team *team) {
    team->members = calloc(team->wanted, sizeof(Member));
    for (; team->members && team->members_started < team->wanted; team->members_started++) {
        Member *member = &team->members[team->members_started];
        member->team = team;
        if (!system_start_thread(&member->thread, PLAIN_STACK, serve_plainly, member))
            break;
    }
    return team->members_started == team->wanted;
}

static void dismiss(Team *team) {
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->posted);
    pthread_mutex_unlock(&team->lock);
    if (team->opener.threads > 0)
        pthread_join(team->opener.thread, NULL);
    for (int i = 0; i < team->members_started; i++)
        pthread_join(team->members[i].thread, NULL);
    pthread_cond_destroy(&team->posted);
    pthread_cond_destroy(&team->finished);
    pthread_mutex_destroy(&team->lock);
}

static bool start_members(Team *team) {
    if (!system_init_condition(&team->finished, &team->clock))
        return false;
    team->opener = (Opener){.threads = team->wanted, .serve = serve, .context = team};
    if (openmp_start(&team->opener))
        return true;
    team->opener.threads = 0;
    if (start_plain_threads(team))
        return true;
    dismiss(team);
    return false;
}

static void free_team(Team *team) {
    placement_destroy(team->placement);
    free(team->members);
    free(team);
}

outflank_status team_create(int threads, outflank_bind bind, Team **created) {
    Team *team = malloc(sizeof *team);
    if (!team)
        return OUTFLANK_ERROR_MEMORY;
    *team = (Team){.process = getpid(),
                   .wanted = threads,
                   .placement = openmp_binds() ? NULL : placement_create(threads, bind),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .posted = PTHREAD_COND_INITIALIZER};
    if (!start_members(team)) {
        free_team(team);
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
    if (team_alive(team))
        dismiss(team);
    free_team(team);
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

static struct timespec next_tick(const Team *team) {
    struct timespec time;
    clock_gettime(team->clock, &time);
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
        struct timespec until = next_tick(team);
        if (pthread_cond_timedwait(&team->finished, &team->lock, &until) != 0 && job.tick) {
            pthread_mutex_unlock(&team->lock);
            job.tick(job.context);
            pthread_mutex_lock(&team->lock);
        }
    }
    pthread_mutex_unlock(&team->lock);
}
