#include "watchdog.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/verdict.h"

enum { LOOKS_A_SECOND = 20 };

/* Counts looks and not the clock, so that a suspended machine is no hang. */
static bool ends_in_time(pid_t child, const Log *log, int patience, int *status) {
    uint64_t steps = 0;
    for (int looks = 0; looks < patience * LOOKS_A_SECOND; looks++) {
        if (waitpid(child, status, WNOHANG) == child)
            return true;
        uint64_t now = atomic_load(&log->steps);
        looks = now == steps ? looks : 0;
        steps = now;
        clock_sleep(1.0 / LOOKS_A_SECOND);
    }
    return false;
}

bool watch_over(void (*work)(Log *log), int patience, uint64_t *failed_seed) {
    Log *log = mmap(NULL, sizeof *log, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(log != MAP_FAILED);
    fflush(NULL);
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        work(log);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (!ends_in_time(child, log, patience, &status)) {
        fprintf(stderr, "HANG: no step in %d s\n", patience);
        kill(child, SIGABRT); /* for a core file, where those are on */
        waitpid(child, &status, 0);
    } else if (WIFSIGNALED(status)) {
        fprintf(stderr, "CRASH: signal %d\n", WTERMSIG(status));
    }
    if (status != 0)
        fprintf(stderr, "Solver: %s\nCall: %s\n", log->solver, log->call);
    *failed_seed = log->seed;
    munmap(log, sizeof *log);
    return status == 0;
}
