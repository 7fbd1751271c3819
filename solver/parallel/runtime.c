#include "parallel/runtime.h"

#include <ctype.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/resources.h"
#include "outflank/solve.h"

#define SMALLEST_STACK (512.0 * 1024)
#define LARGEST_STACK 1e12

bool runtime_binds(void) {
    /* The variables come first, so that without them OpenMP is not entered. */
    return (getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") || getenv("GOMP_CPU_AFFINITY")) &&
           omp_get_proc_bind() != omp_proc_bind_false;
}

int runtime_cpus(void) {
    return runtime_binds() ? cpus_within_quota(omp_get_num_procs()) : usable_cpus();
}

/* In bytes; 0 if the runtime will use the default. A bare number is in kilobytes. */
static double chosen_stack(void) {
    static const char units[] = "bkmg";
    const char *text = getenv("OMP_STACKSIZE");
    if (!text && !(text = getenv("GOMP_STACKSIZE")))
        return 0;
    char *unit = NULL;
    double bytes = (double)strtoull(text, &unit, 10);
    unit += strspn(unit, " \t");
    const char *known = strchr(units, *unit ? tolower((unsigned char)*unit) : 'k');
    return known ? bytes * (double)(1 << 10 * (known - units)) : 0;
}

static void *wait_at_gate(void *gate) {
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

static bool threads_start(int threads, const pthread_attr_t *attributes) {
    pthread_t trial[OUTFLANK_MAX_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    int started = 0;
    pthread_mutex_lock(&gate);
    while (started < threads &&
           pthread_create(&trial[started], attributes, wait_at_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++)
        pthread_join(trial[i], NULL);
    pthread_mutex_destroy(&gate);
    return started == threads;
}

/* LLVM's runtime registers itself in a file of 1 KB, and aborts if it cannot. */
static bool files_can_grow(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= 1024;
}

/* The first number of OMP_NUM_THREADS, by which job launchers share out a machine; else 0. */
static int chosen_threads(void) {
    const char *text = getenv("OMP_NUM_THREADS");
    if (!text)
        return 0;
    char *rest = NULL;
    long threads = strtol(text, &rest, 10);
    rest += strspn(rest, " \t");
    if (threads < 1 || (*rest != '\0' && *rest != ','))
        return 0;
    return threads < OUTFLANK_MAX_THREADS ? (int)threads : OUTFLANK_MAX_THREADS;
}

int runtime_default_threads(int cpus) {
    int chosen = chosen_threads();
    struct rlimit stack;
    bool shallow = chosen_stack() == 0 && getrlimit(RLIMIT_STACK, &stack) == 0 &&
                   (double)stack.rlim_cur < SMALLEST_STACK;
    return shallow || !files_can_grow() ? 1 : threads_within_limits(chosen ? chosen : cpus);
}

bool runtime_start_opener(int threads, pthread_t *opener, void *(*open)(void *), void *argument) {
    pthread_attr_t attributes;
    if (!files_can_grow() || pthread_attr_init(&attributes) != 0)
        return false;
    double chosen = chosen_stack();
    size_t stack = 0;
    bool allowed = chosen <= LARGEST_STACK &&
                   (chosen == 0 || pthread_attr_setstacksize(&attributes, (size_t)chosen) == 0) &&
                   pthread_attr_getstacksize(&attributes, &stack) == 0 &&
                   (double)stack >= SMALLEST_STACK && threads_start(threads, &attributes);
    bool started = allowed && pthread_create(opener, &attributes, open, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
