#include "parallel/runtime.h"

#include <stdlib.h>
#include <string.h>

#include "base/resources.h"
#include "outflank/solve.h"
#include "parallel/openmp.h"

int runtime_cpus(void) {
    return openmp_binds() ? cpus_within_quota(openmp_cpus()) : usable_cpus();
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
    return threads_within_limits(chosen ? chosen : cpus);
}
