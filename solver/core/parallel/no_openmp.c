/* In a build without OpenMP, every team is of plain threads. */
#include "parallel/openmp.h"

bool openmp_binds(void) {
    return false;
}

int openmp_cpus(void) {
    return 1;
}

bool openmp_start(Opener *opener) {
    (void)opener;
    return false;
}
