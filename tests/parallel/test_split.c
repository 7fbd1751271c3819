/* The split protocol. One thread plays every thread where it can, so that each case is certain. */
#include "races/shared_access.h"

#include "support/testing.h"

#include <string.h>
#include <unistd.h>

#include "parallel/split.c" /* NOLINT(bugprone-suspicious-include): a copy that can be paused */
#include "parallel/team.h"

enum { MEMBERS = 3, HANG_SECONDS = 60 };

static SplitThread threads[MEMBERS];
static SplitThread *roll[MEMBERS];
static Scheduler scheduler;
static int tasks_run;

static _Thread_local void (*pause_action)(void);

void before_shared_access(void) {
    if (pause_action)
        pause_action();
}

static void begin(void) {
    scheduler = (Scheduler){.threads = roll, .cpus = 1};
    for (int i = 0; i < MEMBERS; i++) {
        threads[i] = (SplitThread){.scheduler = &scheduler, .worker = &threads[i]};
        roll[i] = &threads[i];
    }
    scheduler_begin(&scheduler, MEMBERS);
    tasks_run = 0;
}

static void share(SplitThread *owner, SplitTask task, int count) {
    split_run(owner, (SplitWork){.task = task, .end = count});
}

static bool cut_at_third(void *worker, void *context, int index) {
    (void)worker, (void)context;
    assert_int_equal(index, tasks_run++);
    return index == 2;
}

TEST(tasks_run_once_each_until_one_cuts) {
    for (int count = 1; count <= 5; count++) {
        begin();
        share(&threads[0], cut_at_third, count);
        assert_int_equal(tasks_run, min_int(count, 3));
        assert_false(task_aborted(&threads[0]));
    }
}

static bool never_runs(void *worker, void *context, int index) {
    (void)worker, (void)context, (void)index;
    fail();
    return false;
}

static bool let_helper_cut(void *worker, void *context, int index) {
    (void)context, (void)index;
    assert_false(task_aborted(worker));
    scheduler_serve(&threads[1]);
    assert_true(task_aborted(worker));
    return false;
}

/* While the owner is in a split below its first task, a helper takes the second and cuts. */
static bool helper_cuts(void *worker, void *context, int index) {
    (void)context;
    tasks_run++;
    if (index > 0) {
        scheduler_finish(&scheduler);
        return true;
    }
    share(worker, let_helper_cut, 1);
    assert_true(task_aborted(worker));
    share(worker, never_runs, 2);
    assert_true(task_aborted(worker));
    return false;
}

TEST(a_cut_aborts_all_below_its_split_and_nothing_above) {
    begin();
    share(&threads[0], helper_cuts, 4);
    assert_int_equal(tasks_run, 2);
    assert_false(task_aborted(&threads[0]));
}

/* The helper finds the stop before the abort generation moves, and gives up on its task. */
static bool helper_gives_up(void *worker, void *context, int index) {
    (void)context;
    if (index == 0) {
        scheduler_serve(&threads[1]);
    } else {
        atomic_store(&scheduler.stopped, true);
        review_aborts(worker);
        scheduler_finish(&scheduler);
    }
    return false;
}

TEST(an_owner_learns_of_any_abort_that_its_helpers_acted_on) {
    begin();
    share(&threads[0], helper_gives_up, 2);
    assert_true(task_aborted(&threads[0]));
}

static int runs[4];
static int accesses_to_go;

static bool count_run(void *worker, void *context, int index) {
    (void)worker, (void)context;
    runs[index]++;
    return false;
}

static void dismiss_helper(void) {
    if (accesses_to_go-- > 0)
        return;
    pause_action = NULL;
    scheduler_finish(&scheduler);
}

static void let_helper_in(void) {
    if (accesses_to_go-- > 0)
        return;
    accesses_to_go = 200;
    pause_action = dismiss_helper;
    scheduler_serve(&threads[1]);
}

TEST(each_task_runs_once_whenever_a_helper_comes) {
    int access = 0;
    do {
        begin();
        scheduler.cpus = MEMBERS;
        memset(runs, 0, sizeof runs);
        accesses_to_go = access++;
        pause_action = let_helper_in;
        share(&threads[0], count_run, COUNT_OF(runs));
        assert_memory_equal(runs, ((int[]){1, 1, 1, 1}), sizeof runs);
    } while (!pause_action);
    pause_action = NULL;
    assert_true(access > 16);
}

enum { NOT_YET, INSIDE, DONE };
static atomic_int helper_state;

/* The owner's task ends as soon as the helper's has begun. */
static bool linger(void *worker, void *context, int index) {
    (void)context, (void)index;
    if (worker != &threads[0]) {
        atomic_store(&helper_state, INSIDE);
        clock_sleep(0.1);
        atomic_store(&helper_state, DONE);
    }
    while (atomic_load(&helper_state) == NOT_YET)
        clock_sleep(1e-4);
    return false;
}

static void own_or_help(void *state_at_return, int thread) {
    if (thread > 0) {
        scheduler_serve(&threads[thread]);
        return;
    }
    share(&threads[0], linger, 2);
    *(int *)state_at_return = atomic_load(&helper_state);
    scheduler_finish(&scheduler);
}

TEST(an_owner_waits_for_its_helpers) {
    Team *team = NULL;
    int state_at_return = NOT_YET;
    begin();
    assert_int_equal(team_create(2, OUTFLANK_BIND_NONE, &team), OUTFLANK_OK);
    team_run(team, (TeamJob){.run = own_or_help, .context = &state_at_return});
    team_destroy(team);
    assert_int_equal(state_at_return, DONE);
}

static bool always_due(const void *worker) {
    (void)worker;
    return true;
}

TEST(an_idle_member_that_shares_a_cpu_notices_a_stop_itself) {
    begin();
    scheduler.stop_is_due = always_due;
    scheduler_serve(&threads[1]);
    assert_true(task_aborted(&threads[0]));
}

int main(void) {
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_run_once_each_until_one_cuts),
        cmocka_unit_test(a_cut_aborts_all_below_its_split_and_nothing_above),
        cmocka_unit_test(an_owner_learns_of_any_abort_that_its_helpers_acted_on),
        cmocka_unit_test(each_task_runs_once_whenever_a_helper_comes),
        cmocka_unit_test(an_owner_waits_for_its_helpers),
        cmocka_unit_test(an_idle_member_that_shares_a_cpu_notices_a_stop_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
