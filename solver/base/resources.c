#include "base/resources.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_ROOM = 1024 };

#define GROUPS "/sys/fs/cgroup"
#define USUAL_STACK (8.0 * (1 << 20))
#define MALLOC_ARENA (64.0 * (1 << 20))  /* of address space, which glibc keeps for a thread */
#define OWN_MAPPINGS (128.0 * (1 << 20)) /* the program with its weights, and a reading thread */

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

static double tighter(double a, double b) {
    return a > 0 && (b <= 0 || a < b) ? a : b;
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

static double process_limit(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return 0;
    return (double)limit.rlim_cur;
}

static double mapping_limit(void) {
    return tighter(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA));
}

double cpu_quota(void) {
    return group_limit("cpu", cpus_in);
}

int cpus_within_quota(int cpus) {
    double quota = cpu_quota();
    if (quota > 0 && quota < cpus)
        cpus = (int)(quota + 0.999);
    return cpus < 1 ? 1 : cpus;
}

int usable_cpus(void) {
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cpus = CPU_COUNT(&allowed);
#endif
    return cpus_within_quota((int)cpus);
}

int threads_within_limits(int threads) {
    double stack = process_limit(RLIMIT_STACK);
    double spare = mapping_limit() > 0 ? fmax(mapping_limit() - OWN_MAPPINGS, 1) : 0;
    double room = spare / ((stack > 0 ? stack : USUAL_STACK) + MALLOC_ARENA);
    room = tighter(room, process_limit(RLIMIT_NPROC));
    room = tighter(room, group_limit("pids", spare_tasks_in));
    if (room > 0 && room / 2 < threads)
        threads = (int)(room / 2);
    return threads < 1 ? 1 : threads;
}

uint64_t usable_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = tighter(bytes, group_limit("memory", bytes_in));
    bytes = tighter(bytes, mapping_limit());
    return bytes > 0 ? (uint64_t)bytes : (uint64_t)1 << 30;
}
