/* The copies of the hot code in this build, one for each instruction set. */
#ifndef OUTFLANK_SOLVER_ENTRY_POINTS_H
#define OUTFLANK_SOLVER_ENTRY_POINTS_H

#include "outflank/solve.h"
#include "perft/walk.h"
#include "search/routines.h"

typedef struct EntryPoints {
    outflank_isa isa;
    const Routines *search;
    const PerftWalk *perft;
} EntryPoints;

/* Null if this build lacks that set or this CPU cannot run it. */
const EntryPoints *entry_points_for(outflank_isa isa);

#endif
