#include "solver/entry_points.h"

#include "base/cpu.h"

/* The build defines BUILT_ISAS(X) as X(name, NAME) for each copy, slowest first. */
#include "built_isas.h"

#define DECLARE(name, NAME)                       \
    extern const Routines search_routines_##name; \
    extern const PerftWalk perft_walk_##name;
#define DESCRIBE(name, NAME) \
    {OUTFLANK_ISA_##NAME, cpu_runs_##name, &search_routines_##name, &perft_walk_##name},

BUILT_ISAS(DECLARE)

static const EntryPoints built[] = {BUILT_ISAS(DESCRIBE)};

const EntryPoints *entry_points_for(outflank_isa isa) {
    for (size_t i = sizeof built / sizeof *built; i-- > 0;)
        if ((isa == OUTFLANK_ISA_BEST || isa == built[i].isa) && built[i].runs_here())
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
