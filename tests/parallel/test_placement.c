/* Placement on machines that hwloc makes up. */
#include <hwloc.h>
#include <stdlib.h>

#include "outflank.h"
#include "solver/solver.h"
#include "support/solvers.h"
#include "support/testing.h"

/* CPUs 0 to 7 are the first socket, 0 to 3 its first L3, and 0 and 1 its first core. */
#define TWO_SOCKETS "package:2 [numa] l3:2 core:2 pu:2"
#define ONE_SOCKET "package:1 [numa] l3:1 core:2 pu:1"

static Placement *place(const char *machine, const char *allowed, int threads, outflank_bind bind) {
    hwloc_topology_t topology;
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    assert_int_equal(hwloc_bitmap_list_sscanf(cpus, allowed), 0);
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_synthetic(topology, machine), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    assert_int_equal(hwloc_topology_restrict(topology, cpus, 0), 0);
    hwloc_bitmap_free(cpus);
    return placement_create_on(topology, threads, bind);
}

static void add_set(char *text, size_t size, hwloc_const_bitmap_t set) {
    char list[64] = "none";
    if (set)
        hwloc_bitmap_list_snprintf(list, sizeof list, set);
    snprintf(text + strlen(text), size - strlen(text), "%s%s", *text ? " " : "", list);
}

TEST(members_take_whole_cores_first_and_memory_follows_them) {
    static const struct {
        const char *machine, *allowed;
        int threads;
        outflank_bind bind;
        const char *cpus, *nodes;
    } cases[] = {
        {TWO_SOCKETS, "0-15", 10, OUTFLANK_BIND_THREADS, "0 2 4 6 8 10 12 14 1 3", "0-1"},
        {TWO_SOCKETS, "0-15", 3, OUTFLANK_BIND_CORES, "0-1 2-3 4-5", "none"},
        {TWO_SOCKETS, "0-15", 8, OUTFLANK_BIND_AUTO, "0-1 2-3 4-5 6-7 8-9 10-11 12-13 14-15",
         "0-1"},
        {TWO_SOCKETS, "0-15", 2, OUTFLANK_BIND_AUTO, "none none", "0-1"},
        {TWO_SOCKETS, "0-15", 2, OUTFLANK_BIND_NONE, "none none", "none"},
        {TWO_SOCKETS, "1,4-5,15", 5, OUTFLANK_BIND_THREADS, "1 4 15 5 1", "0-1"},
        {TWO_SOCKETS, "9-11", 2, OUTFLANK_BIND_AUTO, "9 10-11", "none"},
        {TWO_SOCKETS, "9-11", 4, OUTFLANK_BIND_AUTO, "none none none none", "none"},
        {"package:2 [numa] [numa] core:1 pu:1", "0-1", 2, OUTFLANK_BIND_AUTO, "0 1", "0,2"},
        {"pu:2", "0-1", 2, OUTFLANK_BIND_CORES, "0 1", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Placement *placement =
            place(cases[i].machine, cases[i].allowed, cases[i].threads, cases[i].bind);
        char cpus[256] = "";
        char nodes[128] = "";
        for (int member = 0; member < cases[i].threads; member++)
            add_set(cpus, sizeof cpus, placement_cpus(placement, member));
        add_set(nodes, sizeof nodes, placement_nodes(placement));
        assert_string_equal(cpus, cases[i].cpus);
        assert_string_equal(nodes, cases[i].nodes);
        assert_true(!placement_neighbours(placement, 0) == !placement_cpus(placement, 0));
        placement_destroy(placement);
    }
}

/* hwloc allows it. Here the third CPU hangs from the machine itself. */
TEST(a_hardware_thread_outside_any_core_is_placed_too) {
#define OBJECT(type, index, set)                                                                 \
    "<object type=\"" type "\" os_index=\"" index "\" cpuset=\"" set "\" complete_cpuset=\"" set \
    "\" nodeset=\"0x1\" complete_nodeset=\"0x1\">"
#define END "</object>"
    /* clang-format off */
    static const char xml[] = "<topology version=\"2.0\">" OBJECT("Machine", "0", "0x7")
        OBJECT("NUMANode", "0", "0x7") END
        OBJECT("Core", "0", "0x3") OBJECT("PU", "0", "0x1") END OBJECT("PU", "1", "0x2") END END
        OBJECT("PU", "2", "0x4") END END "</topology>";
    /* clang-format on */
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_xmlbuffer(topology, xml, sizeof xml), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    Placement *placement = placement_create_on(topology, 4, OUTFLANK_BIND_CORES);
    char cpus[64] = "";
    for (int member = 0; member < 4; member++)
        add_set(cpus, sizeof cpus, placement_cpus(placement, member));
    assert_string_equal(cpus, "0-1 2 0-1 0-1");
    assert_memory_equal(placement_neighbours(placement, 1), ((uint16_t[]){1, 2, 3, 0}), 8);
    placement_destroy(placement);
}

TEST(neighbours_go_by_core_then_cache_then_socket) {
    static const uint16_t of_member_5[] = {5, 13, 12, 4, 6, 7, 14, 15, 8, 9, 10, 11, 0, 1, 2, 3};
    for (int bind = OUTFLANK_BIND_CORES; bind <= OUTFLANK_BIND_THREADS; bind++) {
        Placement *placement = place(TWO_SOCKETS, "0-15", 16, bind);
        assert_memory_equal(placement_neighbours(placement, 5), of_member_5, sizeof of_member_5);
        placement_destroy(placement);
    }
}

typedef struct Choosing {
    SplitThread threads[3];
    Bits near_likely_cuts;
    int helped;
} Choosing;

/* Thread 1 opens a split, inside which thread 2 opens one, inside which thread 0 looks for
 * work. The tasks of thread N are 2 N, which it runs itself, and 2 N + 1. */
static bool nest(void *worker, void *context, int task) {
    Choosing *choosing = context;
    SplitThread *threads = choosing->threads;
    if (task == 2)
        split_run(&threads[2], (SplitWork){nest, choosing, 4, 6, 0, choosing->near_likely_cuts});
    else if (task == 4)
        scheduler_serve(&threads[0]);
    else if (worker == &threads[0]) {
        choosing->helped = task / 2;
        scheduler_finish(threads[0].scheduler);
    }
    return false;
}

static int owner_helped(int far_priority, Bits far_likely_cuts, Bits near_likely_cuts) {
    static const uint16_t neighbours[] = {0, 2, 1};
    Choosing choosing = {.near_likely_cuts = near_likely_cuts};
    SplitThread *threads[3];
    Scheduler scheduler = {.threads = threads, .cpus = 3};
    for (int i = 0; i < 3; i++) {
        threads[i] = choosing.threads[i].worker = &choosing.threads[i];
        threads[i]->scheduler = &scheduler;
    }
    scheduler_begin(&scheduler, 3);
    threads[0]->neighbours = neighbours;
    split_run(threads[1], (SplitWork){nest, &choosing, 2, 4, far_priority, far_likely_cuts});
    return choosing.helped;
}

TEST(a_helper_prefers_priority_and_then_the_nearest_owner) {
    assert_int_equal(owner_helped(0, 0, 0), 2);
    assert_int_equal(owner_helped(1, 0, 0), 1);
}

TEST(a_helper_avoids_work_that_an_earlier_task_may_cut) {
    assert_int_equal(owner_helped(MAX_PRIORITY, bit(2), 0), 2);
    assert_int_equal(owner_helped(0, 0, bit(4)), 1);
    assert_int_equal(owner_helped(0, 0, bit(5)), 2); /* a task is no threat to itself */
}

TEST(a_solve_on_two_sockets_is_placed_and_right) {
    Board wipe_out = {.own = 1, .other = 2}; /* with enough empties to wake the team */
    setenv("HWLOC_SYNTHETIC", "package:2 [numa] core:2 pu:1", 1);
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 4, 64 << 20);
    outflank_result result = prove_board(solver, wipe_out, (outflank_request){0});
    unsetenv("HWLOC_SYNTHETIC");
    assert_exact(wipe_out, &result, 64);
    assert_true(solver->searcher->interleaved);
    assert_int_equal(solver->searcher->workers[3]->thread.neighbours[1], 2);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_take_whole_cores_first_and_memory_follows_them),
        cmocka_unit_test(a_hardware_thread_outside_any_core_is_placed_too),
        cmocka_unit_test(neighbours_go_by_core_then_cache_then_socket),
        cmocka_unit_test(a_helper_avoids_work_that_an_earlier_task_may_cut),
        cmocka_unit_test(a_helper_prefers_priority_and_then_the_nearest_owner),
        cmocka_unit_test(a_solve_on_two_sockets_is_placed_and_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
