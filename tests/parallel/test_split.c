/* The split protocol, with one thread playing every member so that each case is certain. */
#include "support/testing.h"

#include <unistd.h>

#include "parallel/split.h"

enum { MEMBERS = 3, HANG_SECONDS = 60 };

static Member members[MEMBERS];
static Member *roll[MEMBERS];
static Crew crew;
static int tasks_run;

static void begin(void) {
    crew = (Crew){.members = roll, .cpus = 1};
    for (int i = 0; i < MEMBERS; i++) {
        members[i] = (Member){.crew = &crew, .worker = &members[i]};
        roll[i] = &members[i];
    }
    crew_begin(&crew, MEMBERS);
    tasks_run = 0;
}

static void share(Member *owner, SplitTask task, int count) {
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
        share(&members[0], cut_at_third, count);
        assert_int_equal(tasks_run, min_int(count, 3));
        assert_false(member_aborted(&members[0]));
    }
}

static bool never_runs(void *worker, void *context, int index) {
    (void)worker, (void)context, (void)index;
    fail();
    return false;
}

/* Inside the owner's first task, a helper takes the second and cuts. */
static bool helper_cuts(void *worker, void *context, int index) {
    (void)context;
    tasks_run++;
    if (index > 0) {
        crew_finish(&crew);
        return true;
    }
    assert_false(member_aborted(worker));
    crew_serve(&members[1]);
    assert_true(member_aborted(worker));
    share(worker, never_runs, 2);
    assert_true(member_aborted(worker));
    return false;
}

TEST(a_cut_aborts_all_below_its_split_and_nothing_above) {
    begin();
    share(&members[0], helper_cuts, 4);
    assert_int_equal(tasks_run, 2);
    assert_false(member_aborted(&members[0]));
}

/* The helper finds the stop before its alarm is raised, and gives up on its task. */
static bool helper_gives_up(void *worker, void *context, int index) {
    (void)context;
    if (index == 0) {
        crew_serve(&members[1]);
    } else {
        atomic_store(&crew.stopped, true);
        member_review(worker);
        crew_finish(&crew);
    }
    return false;
}

TEST(an_owner_learns_of_any_abort_that_its_helpers_acted_on) {
    begin();
    share(&members[0], helper_gives_up, 2);
    assert_true(member_aborted(&members[0]));
}

static bool always_due(const void *worker) {
    (void)worker;
    return true;
}

TEST(an_idle_member_that_shares_a_cpu_notices_a_stop_itself) {
    begin();
    crew.stop_is_due = always_due;
    crew_serve(&members[1]);
    assert_true(member_aborted(&members[0]));
}

int main(void) {
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_run_once_each_until_one_cuts),
        cmocka_unit_test(a_cut_aborts_all_below_its_split_and_nothing_above),
        cmocka_unit_test(an_owner_learns_of_any_abort_that_its_helpers_acted_on),
        cmocka_unit_test(an_idle_member_that_shares_a_cpu_notices_a_stop_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
