/* The split protocol. One thread plays every thread where it can, so that each case is certain. */
#include "races/shared_access.h"

#include "support/testing.h"

#include <string.h>
#include <unistd.h>

#include "parallel/split.c" /* NOLINT(bugprone-suspicious-include): a copy that can be paused */
#include "parallel/team.h"

enum { MEMBERS = 4, HANG_SECONDS = 60 };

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

static bool is_alerted(int thread) {
    return atomic_load(&threads[thread].alerted);
}

/* Thread 0 owns tasks 0 to 2. Thread 1 takes task 1, and owns tasks 3 and 4. Thread 2 takes task 4,
 * and meanwhile thread 3 takes task 2, which cuts. */
static bool cut_above_a_helpers_helper(void *worker, void *context, int index) {
    (void)context;
    if (index == 1) {
        split_run(worker, (SplitWork){cut_above_a_helpers_helper, NULL, 3, 5, 1, 0});
    } else if (index != 2) {
        assert_true(help_once(&threads[max_int(index - 1, 1)], 0));
        assert_true(task_aborted(worker));
    }
    return index == 2;
}

TEST(a_cut_reaches_the_helpers_of_helpers) {
    begin();
    share(&threads[0], cut_above_a_helpers_helper, 3);
    assert_false(task_aborted(&threads[0]));
}

/* Thread 1 helps thread 0, and cuts a split of its own at which thread 2 helps. */
static bool cut_far_down(void *worker, void *context, int index) {
    (void)context;
    if (index == 0)
        assert_true(help_once(&threads[1], 0));
    else if (index == 1)
        split_run(worker, (SplitWork){cut_far_down, NULL, 2, 4, 0, 0});
    else if (index == 2)
        assert_true(help_once(&threads[2], 0) && is_alerted(1) && !is_alerted(0) && !is_alerted(3));
    return index == 3;
}

TEST(a_cut_alerts_nobody_else) {
    begin();
    share(&threads[0], cut_far_down, 2);
}

static bool offer_falsely(void *worker, void *context, int index) {
    (void)worker, (void)context;
    if (index == 0) {
        set_offer(&scheduler, &threads[2], MAX_PRIORITY);
        assert_false(help_once(&threads[1], 0));
        assert_true(help_once(&threads[1], 0));
    }
    return false;
}

TEST(a_false_offer_hides_the_true_ones_only_once) {
    begin();
    share(&threads[0], offer_falsely, 2);
    for (int i = 0; i < MEMBERS; i++)
        assert_int_equal(offer_of(&scheduler, i), NO_OFFER);
}

/* The helper finds the stop before anyone is alerted, and gives up on its task. */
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

typedef struct Pair {
    SplitTask task;
    int state_at_return;
} Pair;

static void own_or_help(void *context, int thread) {
    Pair *pair = context;
    if (thread > 0) {
        scheduler_serve(&threads[thread]);
        return;
    }
    share(&threads[0], pair->task, 2);
    pair->state_at_return = atomic_load(&helper_state);
    scheduler_finish(&scheduler);
}

/* Shares two tasks between two real threads. Returns the helper's state when the owner is done. */
static int run_pair(SplitTask task) {
    Team *team = NULL;
    Pair pair = {task, NOT_YET};
    begin();
    atomic_store(&helper_state, NOT_YET);
    assert_int_equal(team_create(2, OUTFLANK_BIND_NONE, &team), OUTFLANK_OK);
    team_run(team, (TeamJob){.run = own_or_help, .context = &pair});
    team_destroy(team);
    return pair.state_at_return;
}

TEST(an_owner_waits_for_its_helpers) {
    assert_int_equal(run_pair(linger), DONE);
}

/* The split is cut, but its alert has missed the helper, which would never end without one. */
static bool outstay_a_cut(void *worker, void *context, int index) {
    (void)context, (void)index;
    SplitThread *thread = worker;
    if (thread != &threads[0])
        atomic_store(&helper_state, INSIDE);
    while (thread == &threads[0] ? atomic_load(&helper_state) == NOT_YET : !task_aborted(thread))
        clock_sleep(1e-4);
    atomic_store(&thread->current->cut, true);
    return false;
}

TEST(a_waiting_owner_repeats_an_alert_that_missed) {
    run_pair(outstay_a_cut);
    assert_false(task_aborted(&threads[0]));
}

/* The helper has the second task, and inside it waits for the owner to take one of its own. */
static bool need_the_owner(void *worker, void *context, int index) {
    (void)context;
    if (index == 1) {
        atomic_store(&helper_state, INSIDE);
        split_run(worker, (SplitWork){need_the_owner, NULL, 2, 4, 0, 0});
    } else if (index == 3) {
        atomic_store(&helper_state, DONE);
    }
    while (atomic_load(&helper_state) < (index == 0 ? INSIDE : DONE))
        clock_sleep(1e-4);
    return false;
}

TEST(a_waiting_owner_helps_its_helpers) {
    assert_int_equal(run_pair(need_the_owner), DONE);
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
        cmocka_unit_test(a_cut_reaches_the_helpers_of_helpers),
        cmocka_unit_test(a_cut_alerts_nobody_else),
        cmocka_unit_test(a_false_offer_hides_the_true_ones_only_once),
        cmocka_unit_test(a_waiting_owner_repeats_an_alert_that_missed),
        cmocka_unit_test(a_waiting_owner_helps_its_helpers),
        cmocka_unit_test(an_idle_member_that_shares_a_cpu_notices_a_stop_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
