#include "base/cpu.h"

/* The compiler's test covers the system's support for the wide registers too. */
#if defined(__x86_64__) && defined(__GNUC__)
#define X86_HAS(feature) __builtin_cpu_supports(feature)
#else
#define X86_HAS(feature) false
#endif

#ifndef AVX512_EMULATED
#define AVX512_EMULATED false
#endif

bool cpu_runs_portable(void) {
    return true;
}

bool cpu_runs_avx2(void) {
    return X86_HAS("avx2") && X86_HAS("popcnt") && X86_HAS("bmi") && X86_HAS("bmi2");
}

bool cpu_runs_avx512(void) {
    return AVX512_EMULATED ||
           (cpu_runs_avx2() && X86_HAS("avx512f") && X86_HAS("avx512vl") && X86_HAS("avx512cd"));
}

bool cpu_runs_neon(void) {
    return true;
}

bool cpu_runs_simd128(void) {
    return true;
}
