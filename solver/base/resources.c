#include "base/resources.h"

int cpus_within_quota(int cpus) {
    double quota = cpu_quota();
    if (quota > 0 && quota < cpus)
        cpus = (int)(quota + 0.999);
    return cpus < 1 ? 1 : cpus;
}

int threads_within_limits(int threads) {
    double room = thread_room();
    if (room > 0 && room / 2 < threads)
        threads = (int)(room / 2);
    return threads < 1 ? 1 : threads;
}
