/* Whether this CPU, and the operating system on it, can run each copy of the hot code. */
#ifndef OUTFLANK_BASE_CPU_H
#define OUTFLANK_BASE_CPU_H

#include <stdbool.h>

bool cpu_runs_portable(void);

/* With POPCNT, BMI1 and BMI2, which that copy also uses. */
bool cpu_runs_avx2(void);

/* The subsets F, VL and CD, which every Xeon since Skylake has, and Zen from 4 on. */
bool cpu_runs_avx512(void);

/* That copy is built only for AArch64, where NEON is part of the baseline. */
bool cpu_runs_neon(void);
bool cpu_runs_simd128(void);

#endif
