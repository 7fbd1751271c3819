#include "solver/entry_points.h"

/* The build defines BUILT_ISAS(X) as X(name, NAME) for each copy, slowest first. */
#include "built_isas.h"

#define DECLARE(name, NAME)                       \
    extern const Routines search_routines_##name; \
    extern const PerftWalk perft_walk_##name;
#define DESCRIBE(name, NAME) {OUTFLANK_ISA_##NAME, &search_routines_##name, &perft_walk_##name},

BUILT_ISAS(DECLARE)

static const EntryPoints built[] = {BUILT_ISAS(DESCRIBE)};

/* The compiler's test covers the system's support for the wide registers too. */
#if defined(__x86_64__)
#define X86_HAS(feature) __builtin_cpu_supports(feature)
#else
#define X86_HAS(feature) false
#endif

#ifndef AVX512_EMULATED
#define AVX512_EMULATED false
#endif

/* The copies that are not named here are built only where every CPU runs them. */
static bool cpu_runs(outflank_isa isa) {
    bool avx2 = X86_HAS("avx2") && X86_HAS("popcnt") && X86_HAS("bmi") && X86_HAS("bmi2");
    if (isa == OUTFLANK_ISA_AVX512)
        return AVX512_EMULATED ||
               (avx2 && X86_HAS("avx512f") && X86_HAS("avx512vl") && X86_HAS("avx512cd"));
    return isa != OUTFLANK_ISA_AVX2 || avx2;
}

const EntryPoints *entry_points_for(outflank_isa isa) {
    for (size_t i = sizeof built / sizeof *built; i-- > 0;)
        if ((isa == OUTFLANK_ISA_BEST || isa == built[i].isa) && cpu_runs(built[i].isa))
            return &built[i];
    return NULL;
}

bool outflank_isa_available(outflank_isa isa) {
    return entry_points_for(isa) != NULL;
}

const char *outflank_isa_name(outflank_isa isa) {
    static const char names[][9] = {"portable", "avx2", "avx512", "neon", "simd128"};
    return isa >= OUTFLANK_ISA_PORTABLE && isa <= OUTFLANK_ISA_SIMD128
               ? names[isa - OUTFLANK_ISA_PORTABLE]
               : NULL;
}
