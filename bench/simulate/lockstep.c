#include "lockstep.h"

#include <stdlib.h>
#include <ucontext.h>

#include "base/clock.h"
#include "parallel/team.h"
#include "system/report.h"

enum { STACK_BYTES = 1 << 20 };

typedef struct Strand {
    ucontext_t context;
    double now;
    bool finished;
    void *stack;
} Strand;

struct Team {
    int size;
    TeamJob job;
    Strand strands[];
};

static Strand caller;
static Strand *running = &caller;
static Team *working;
static Strand *waiting = &caller; /* the furthest behind of the others, if there are any */

static Strand *furthest_behind(void) {
    Strand *behind = &caller;
    for (Strand *strand = working->strands; strand < working->strands + working->size; strand++)
        if (strand != running && !strand->finished &&
            (behind == &caller || strand->now < behind->now))
            behind = strand;
    return behind;
}

static void switch_to(Strand *next) {
    Strand *last = running;
    running = next;
    waiting = furthest_behind();
    swapcontext(&last->context, &next->context);
}

void lockstep_spend(double seconds) {
    running->now += seconds;
    if (waiting != &caller && waiting->now + SLACK_SECONDS < running->now)
        switch_to(waiting);
}

int lockstep_index(void) {
    return running == &caller ? 0 : (int)(running - working->strands);
}

double clock_seconds(void) {
    return running->now;
}

void clock_sleep(double seconds) {
    lockstep_spend(seconds);
}

outflank_status team_create(int threads, outflank_bind bind, Team **created) {
    (void)bind;
    Team *team = must_have(calloc(1, sizeof *team + threads * sizeof(Strand)));
    team->size = threads;
    for (int i = 0; i < threads; i++)
        team->strands[i].stack = must_have(malloc(STACK_BYTES));
    *created = team;
    return OUTFLANK_OK;
}

void team_destroy(Team *team) {
    for (int i = 0; team && i < team->size; i++)
        free(team->strands[i].stack);
    free(team);
}

bool team_alive(const Team *team) {
    return team != NULL;
}

int team_size(const Team *team) {
    return team->size;
}

const Placement *team_placement(const Team *team) {
    (void)team;
    return NULL;
}

static void run_strand(void) {
    working->job.run(working->job.context, lockstep_index());
    running->finished = true;
    if (caller.now < running->now)
        caller.now = running->now;
    switch_to(waiting);
}

static void start_strand(Strand *strand) {
    strand->now = caller.now;
    strand->finished = false;
    getcontext(&strand->context);
    strand->context.uc_stack = (stack_t){.ss_sp = strand->stack, .ss_size = STACK_BYTES};
    makecontext(&strand->context, run_strand, 0);
}

void team_run(Team *team, TeamJob job) {
    working = team;
    team->job = job;
    for (int i = 0; i < team->size; i++)
        start_strand(&team->strands[i]);
    switch_to(furthest_behind());
}
