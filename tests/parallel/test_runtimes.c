/* Cases that the manuals of OpenMP, hwloc and POSIX threads allow, and that a team must survive. */
#include "support/testing.h"

#ifdef __linux__

#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "outflank.h"
#include "parallel/pause.h"
#include "parallel/team.h"

#define REPLACES_THE_SYSTEMS __attribute__((visibility("default")))

enum { HANG_SECONDS = 60, MOST_MEMBERS = 4 };

static _Thread_local int times_moved;
static _Thread_local int wall_clock_lead;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved */
REPLACES_THE_SYSTEMS int sched_setaffinity(pid_t thread, size_t size, const cpu_set_t *cpus) {
    times_moved++;
    return (int)syscall(SYS_sched_setaffinity, thread, size, cpus);
}

REPLACES_THE_SYSTEMS int clock_gettime(clockid_t clock, struct timespec *time) {
    int status = (int)syscall(SYS_clock_gettime, clock, time);
    time->tv_sec += clock == CLOCK_REALTIME ? wall_clock_lead : 0;
    return status;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static int own_cpus(void) {
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 0;
}

static void run_on_new_team(int threads, outflank_bind bind, TeamJob job) {
    Team *team = NULL;
    assert_int_equal(team_create(threads, bind, &team), OUTFLANK_OK);
    team_run(team, job);
    team_destroy(team);
}

static void note_cpus(void *cpus, int member) {
    ((int *)cpus)[member] = own_cpus();
}

/* hwloc's x86 backend would visit every CPU, even those outside the process's set. */
TEST(reading_the_topology_never_moves_the_caller) {
    int cpus[MOST_MEMBERS];
    static outflank_machine machine = {.size = sizeof machine};
    times_moved = 0;
    assert_int_equal(outflank_describe_machine(&machine), OUTFLANK_OK);
    run_on_new_team(2, OUTFLANK_BIND_THREADS, (TeamJob){.run = note_cpus, .context = cpus});
    assert_int_equal(times_moved, 0);
    assert_int_equal(cpus[1], 1);
}

/* LLVM's runtime keeps threads in a pool, for the next team or for the host's own regions. */
TEST(threads_go_back_to_the_runtime_unbound) {
    int cpus[MOST_MEMBERS];
    run_on_new_team(MOST_MEMBERS, OUTFLANK_BIND_THREADS,
                    (TeamJob){.run = note_cpus, .context = cpus});
    run_on_new_team(MOST_MEMBERS, OUTFLANK_BIND_NONE, (TeamJob){.run = note_cpus, .context = cpus});
    for (int member = 0; member < MOST_MEMBERS; member++)
        assert_int_equal(cpus[member], own_cpus());
}

static void note_stack(void *bytes, int member) {
    pthread_attr_t attributes;
    if (member == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstacksize(&attributes, bytes);
        pthread_attr_destroy(&attributes);
    }
}

/* OMP_STACKSIZE does not apply to the thread that opens a region, which searches like the rest. */
TEST(the_first_member_gets_the_chosen_stack_too) {
    size_t bytes = 0;
    setenv("OMP_STACKSIZE", "80M", 1);
    run_on_new_team(2, OUTFLANK_BIND_NONE, (TeamJob){.run = note_stack, .context = &bytes});
    unsetenv("OMP_STACKSIZE");
    assert_true(bytes >= 79 << 20);
}

static void wait_for_tick(void *ticked, int member) {
    (void)member;
    while (!atomic_load((atomic_bool *)ticked))
        clock_sleep(1e-3);
}

static void note_tick(void *ticked) {
    atomic_store((atomic_bool *)ticked, true);
}

/* A tick may be what cancels, so without one the solve would run on. */
TEST(ticks_come_though_the_wall_clock_is_set_back) {
    atomic_bool ticked = false;
    wall_clock_lead = 3600;
    run_on_new_team(2, OUTFLANK_BIND_NONE, (TeamJob){wait_for_tick, note_tick, &ticked});
    wall_clock_lead = 0;
    assert_true(ticked);
}

/* Member 0 sleeps as if it shared its CPU with millions, and had been idle for an hour. */
static void sleep_or_wake(void *word, int member) {
    if (member == 0) {
        pause_idle(3600, 100000000, 1, word, 0);
        return;
    }
    clock_sleep(0.02);
    atomic_store((atomic_uint *)word, 1);
    pause_wake(word);
}

TEST(a_long_sleep_ends_when_its_word_changes) {
    atomic_uint word = 0;
    double start = clock_seconds();
    run_on_new_team(2, OUTFLANK_BIND_NONE, (TeamJob){.run = sleep_or_wake, .context = &word});
    assert_true(clock_seconds() - start < HANG_SECONDS / 2.0);
}

static int report_short_team(void) {
    int cpus[MOST_MEMBERS] = {0};
    run_on_new_team(2, OUTFLANK_BIND_THREADS, (TeamJob){.run = note_cpus, .context = cpus});
    return cpus[0] == own_cpus() && cpus[1] == 0 ? 0 : 1;
}

/* Or every such process would crowd onto the first core. Runtimes read the limit once. */
TEST(a_team_that_is_granted_fewer_threads_stays_unbound) {
    char *arguments[] = {"test_runtimes", "short", NULL};
    char *environment[] = {"OMP_THREAD_LIMIT=1", "KMP_WARNINGS=0", NULL};
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environment), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(int argc, char **argv) {
    (void)argv;
    alarm(HANG_SECONDS);
    if (argc > 1)
        return report_short_team();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_the_topology_never_moves_the_caller),
        cmocka_unit_test(threads_go_back_to_the_runtime_unbound),
        cmocka_unit_test(the_first_member_gets_the_chosen_stack_too),
        cmocka_unit_test(a_team_that_is_granted_fewer_threads_stays_unbound),
        cmocka_unit_test(a_long_sleep_ends_when_its_word_changes),
        cmocka_unit_test(ticks_come_though_the_wall_clock_is_set_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    print_message("skipped: these tests need Linux\n");
    return 0;
}

#endif
