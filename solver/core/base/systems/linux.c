/* Linux, with its control groups, transparent huge pages and futexes. */
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/resources.h"
#include "base/systems/posix.h"

/* As in linux/futex.h, which musl's compiler cannot see. */
enum { FUTEX_WAIT_PRIVATE = 128, FUTEX_WAKE_PRIVATE = 129 };

enum { PATH_ROOM = 1024 };

/* The kernel refuses a mask that is smaller than its own, and one cpu_set_t holds only 1,024 CPUs.
 * This is four times what a kernel can be built for. */
enum { MOST_CPUS = 1 << 15 };

#define GROUPS "/sys/fs/cgroup"

/* The first number in a file, divided by the second if there is one; 0 for "max" or no file. */
static double read_limit(const char *directory, const char *name) {
    char path[2 * PATH_ROOM];
    char text[64] = "";
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    if (!fgets(text, sizeof text, file))
        text[0] = '\0';
    fclose(file);
    char *rest = NULL;
    double amount = (double)strtoll(text, &rest, 10);
    double period = (double)strtoll(rest, NULL, 10);
    if (amount <= 0)
        return 0;
    return period > 0 ? amount / period : amount;
}

/* Whether a list such as "cpu,cpuacct:" holds the name. Version 2 has the empty list. */
static bool lists_controller(const char *list, const char *controller) {
    for (;; list++) {
        size_t length = strcspn(list, ",:");
        if (length == strlen(controller) && strncmp(list, controller, length) == 0)
            return true;
        if (*(list += length) != ',')
            return false;
    }
}

/* This process's group in a hierarchy, from a line "NUMBER:CONTROLLERS:GROUP". */
static void find_group(const char *controller, char group[PATH_ROOM]) {
    char line[PATH_ROOM];
    FILE *groups = fopen("/proc/self/cgroup", "r");
    group[0] = '\0';
    if (!groups)
        return;
    while (fgets(line, sizeof line, groups)) {
        const char *list = strchr(line, ':');
        const char *path = list ? strchr(list + 1, ':') : NULL;
        if (path && lists_controller(list + 1, controller))
            snprintf(group, PATH_ROOM, "%.*s", (int)strcspn(path + 1, "\n"), path + 1);
    }
    fclose(groups);
}

typedef double LimitReader(const char *directory);

/* The tightest limit on the way from this process's group to the root of a hierarchy. */
static double hierarchy_limit(const char *controller, LimitReader *limit_in) {
    char group[PATH_ROOM];
    char directory[PATH_ROOM + 64];
    find_group(controller, group);
    double limit = 0;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(directory, sizeof directory, GROUPS "%s%s%s", *controller ? "/" : "", controller,
                 group);
        limit = tighter(limit, limit_in(directory));
    }
    return limit;
}

/* Version 1 has a hierarchy for each controller, and a system may use both versions. */
static double group_limit(const char *controller, LimitReader *limit_in) {
    return tighter(hierarchy_limit("", limit_in), hierarchy_limit(controller, limit_in));
}

static double cpus_in(const char *directory) {
    double period = read_limit(directory, "cpu.cfs_period_us");
    return period > 0 ? read_limit(directory, "cpu.cfs_quota_us") / period
                      : read_limit(directory, "cpu.max");
}

/* Past memory.high a process is not killed, but slowed to a crawl. */
static double bytes_in(const char *directory) {
    return tighter(
        read_limit(directory, "memory.limit_in_bytes"),
        tighter(read_limit(directory, "memory.max"), read_limit(directory, "memory.high")));
}

static double spare_tasks_in(const char *directory) {
    double most = read_limit(directory, "pids.max");
    double used = most > 0 ? read_limit(directory, "pids.current") : 0;
    return most > 0 && used >= most ? 1 : most - used;
}

double cpu_quota(void) {
    return group_limit("cpu", cpus_in);
}

int usable_cpus(void) {
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    cpu_set_t allowed[MOST_CPUS / (CHAR_BIT * sizeof(cpu_set_t))];
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
        cpus = CPU_COUNT_S(sizeof allowed, allowed);
    return cpus_within_quota((int)cpus);
}

double thread_room(void) {
    return tighter(process_thread_room(), group_limit("pids", spare_tasks_in));
}

uint64_t usable_memory(void) {
    return (uint64_t)tighter(process_memory(), group_limit("memory", bytes_in));
}

/* Whole huge pages only, so that no more than `bytes` ever becomes resident. */
void *pages_allocate(size_t bytes) {
    void *pages = map_aligned_pages(bytes);
    if (pages)
        madvise(pages, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return pages;
}

/* The first thread's stack grows up to the limit, and musl would give only its present size. */
size_t system_stack_bytes(void) {
    struct rlimit limit;
    if (syscall(SYS_gettid) == getpid())
        return getrlimit(RLIMIT_STACK, &limit) == 0 ? (size_t)limit.rlim_cur : SIZE_MAX;
    pthread_attr_t attributes;
    size_t bytes = SIZE_MAX;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &bytes);
        pthread_attr_destroy(&attributes);
    }
    return bytes;
}

bool system_init_condition(pthread_cond_t *condition, clockid_t *clock) {
    pthread_condattr_t attributes;
    *clock = CLOCK_MONOTONIC;
    if (pthread_condattr_init(&attributes) != 0)
        return false;
    bool ready = pthread_condattr_setclock(&attributes, *clock) == 0 &&
                 pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return ready;
}

void system_sleep_on(atomic_uint *word, unsigned value, double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, &span, NULL, 0);
}

void system_wake(atomic_uint *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

/* The file lists the modes, with the chosen one in brackets. */
static void describe_huge_pages(outflank_machine *machine) {
    char modes[OUTFLANK_MACHINE_TEXT_SIZE];
    FILE *file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "r");
    if (!file)
        return;
    const char *chosen = fgets(modes, sizeof modes, file) ? strchr(modes, '[') : NULL;
    if (chosen)
        memcpy(machine->huge_pages, chosen + 1, strcspn(chosen + 1, "]"));
    fclose(file);
}

static void describe_cpu(outflank_machine *machine) {
    static const char label[] = "model name\t: ";
    char line[OUTFLANK_MACHINE_TEXT_SIZE];
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file)
        return;
    for (int i = 0; i < 8 && fgets(line, sizeof line, file); i++)
        if (strncmp(line, label, strlen(label)) == 0)
            snprintf(machine->cpu, sizeof machine->cpu, "%.*s",
                     (int)strcspn(line + strlen(label), "\n"), line + strlen(label));
    fclose(file);
}

void system_describe(outflank_machine *machine) {
    describe_by_uname(machine);
    describe_cpu(machine);
    describe_huge_pages(machine);
}
