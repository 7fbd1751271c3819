/* Machines that are larger than this one, or that have two kinds of core. */
#include <errno.h>
#include <hwloc.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/resources.h"
#include "outflank.h"
#include "parallel/placement.h"
#include "support/testing.h"

/* CPUs 0 and 5 are small cores. CPUs 1 to 4 are two large ones. */
#define HYBRID SOURCE_DIR "/tests/parallel/hybrid.xml"
#define HUGE_MACHINE "package:8 [numa] l3:4 core:32 pu:2"

enum { HUGE_CPUS = 2048 };

static outflank_machine machine = {.size = sizeof machine};
static bool kernel_is_huge;

/* In place of the C library's. A kernel refuses a mask that is too small for all its CPUs. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its names are reserved
int sched_getaffinity(pid_t process, size_t bytes, cpu_set_t *mask) {
    memset(mask, 0, bytes);
    if (!kernel_is_huge)
        return syscall(SYS_sched_getaffinity, process, bytes, mask) < 0 ? -1 : 0;
    if (bytes < HUGE_CPUS / 8) {
        errno = EINVAL;
        return -1;
    }
    for (int cpu = 48; cpu < HUGE_CPUS; cpu++)
        CPU_SET_S(cpu, bytes, mask);
    return 0;
}

static int forget_the_machine(void **state) {
    (void)state;
    kernel_is_huge = false;
    return unsetenv("HWLOC_XMLFILE") | unsetenv("HWLOC_SYNTHETIC") | unsetenv("HWLOC_THISSYSTEM");
}

TEST(a_mask_may_hold_more_than_1024_cpus) {
    kernel_is_huge = true;
    assert_int_equal(usable_cpus(), cpus_within_quota(HUGE_CPUS - 48));
}

TEST(a_machine_of_2048_cpus_is_described_and_filled) {
    setenv("HWLOC_SYNTHETIC", HUGE_MACHINE, 1);
    assert_int_equal(outflank_describe_machine(&machine), OUTFLANK_OK);
    assert_int_equal(machine.hardware_threads, HUGE_CPUS);
    assert_int_equal(machine.cores, HUGE_CPUS / 2);
    assert_int_equal(machine.cpu_count, OUTFLANK_MAX_THREADS);
    assert_int_equal(machine.core_kind_count, 0);

    Placement *placement = placement_create(OUTFLANK_MAX_THREADS, OUTFLANK_BIND_AUTO);
    for (int member = 0; member < OUTFLANK_MAX_THREADS; member++)
        assert_int_equal(hwloc_bitmap_first(placement_cpus(placement, member)), 2 * member);
    assert_int_equal(hwloc_bitmap_weight(placement_nodes(placement)), 8);
    placement_destroy(placement);
}

TEST(kinds_of_core_are_listed_from_the_fastest) {
    static const outflank_core_kind kinds[] = {{"IntelCore", 2, 4, 4, 5200},
                                               {"IntelAtom", 2, 2, 2, 3800}};
    setenv("HWLOC_XMLFILE", HYBRID, 1);
    assert_int_equal(outflank_describe_machine(&machine), OUTFLANK_OK);
    assert_int_equal(machine.core_kind_count, 2);
    assert_memory_equal(machine.core_kinds, kinds, sizeof kinds);
    assert_memory_equal(machine.cpu_kinds, ((uint8_t[]){1, 0, 0, 0, 0, 1}), 6);
}

TEST(a_team_takes_large_cores_then_small_ones_then_second_threads) {
    static const int cpus[] = {1, 3, 0, 5, 2, 4};
    setenv("HWLOC_XMLFILE", HYBRID, 1);
    Placement *placement = placement_create(6, OUTFLANK_BIND_THREADS);
    for (int member = 0; member < 6; member++)
        assert_int_equal(hwloc_bitmap_first(placement_cpus(placement, member)), cpus[member]);
    placement_destroy(placement);
}

static void read_mask(void *mask) {
    sched_getaffinity(0, sizeof(cpu_set_t), mask);
}

/* The caller may use CPU 0, and CPU 1 too if `last` says so. The call must run on `last` alone. */
static void expect_fast_core(int last, int expected_kind) {
    cpu_set_t before, callers, inside, after;
    read_mask(&before);
    if (!CPU_ISSET(0, &before) || !CPU_ISSET(1, &before))
        skip();
    CPU_ZERO(&callers);
    CPU_SET(0, &callers);
    CPU_SET(last, &callers);
    assert_int_equal(sched_setaffinity(0, sizeof callers, &callers), 0);
    int kind = -1;
    assert_int_equal(outflank_run_on_fast_cores(read_mask, &inside, &kind), OUTFLANK_OK);
    read_mask(&after);
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
    assert_int_equal(kind, expected_kind);
    assert_true(CPU_COUNT(&inside) == 1 && CPU_ISSET(last, &inside));
    assert_true(CPU_EQUAL(&after, &callers));
}

TEST(a_call_runs_on_the_fastest_core_that_is_allowed) {
    setenv("HWLOC_XMLFILE", HYBRID, 1);
    setenv("HWLOC_THISSYSTEM", "1", 1);
    expect_fast_core(1, 0);
    expect_fast_core(0, 1);
}

static void note_thread(void *thread) {
    *(long *)thread = syscall(SYS_gettid);
}

TEST(among_equal_cores_a_call_stays_on_its_thread) {
    setenv("HWLOC_SYNTHETIC", "core:4 pu:1", 1);
    long thread = 0;
    int kind = 0;
    assert_int_equal(outflank_run_on_fast_cores(note_thread, &thread, &kind), OUTFLANK_OK);
    assert_true(kind == -1 && thread == syscall(SYS_gettid));
    assert_int_equal(outflank_run_on_fast_cores(NULL, NULL, NULL), OUTFLANK_ERROR_ARGUMENT);
}

#define ON_ITS_OWN_MACHINE(test) cmocka_unit_test_teardown(test, forget_the_machine)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ITS_OWN_MACHINE(a_mask_may_hold_more_than_1024_cpus),
        ON_ITS_OWN_MACHINE(a_machine_of_2048_cpus_is_described_and_filled),
        ON_ITS_OWN_MACHINE(kinds_of_core_are_listed_from_the_fastest),
        ON_ITS_OWN_MACHINE(a_team_takes_large_cores_then_small_ones_then_second_threads),
        ON_ITS_OWN_MACHINE(a_call_runs_on_the_fastest_core_that_is_allowed),
        ON_ITS_OWN_MACHINE(among_equal_cores_a_call_stays_on_its_thread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
