/* The kernels in WebAssembly's SIMD. kernels.h describes them. It shifts both lanes alike, and has
 * no lane-wise count of zeros, so flips are quicker in plain C. */
#ifndef OUTFLANK_KERNELS_SIMD128_H
#define OUTFLANK_KERNELS_SIMD128_H

#include <wasm_simd128.h>

#include "kernels/scalar.h"

/* The second lane holds the board upside down, so that left shifts serve six directions. */
ALWAYS_INLINE v128_t both_ways(Bits bits) {
    v128_t twice = wasm_i64x2_splat((int64_t)bits);
    return wasm_i8x16_shuffle(twice, twice, 0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0);
}

ALWAYS_INLINE v128_t grow(v128_t from, v128_t through, int step) {
    return wasm_v128_or(from, wasm_v128_and(through, wasm_i64x2_shl(from, step)));
}

ALWAYS_INLINE v128_t ends_of_runs(v128_t own, v128_t through, int step) {
    v128_t pairs = wasm_v128_and(through, wasm_i64x2_shl(through, step));
    v128_t runs = grow(wasm_v128_and(through, wasm_i64x2_shl(own, step)), through, step);
    return wasm_i64x2_shl(grow(grow(runs, pairs, 2 * step), pairs, 2 * step), step);
}

ALWAYS_INLINE Bits discs_moves(Discs own, Discs other) {
    Bits inner = other & INNER_COLUMNS;
    v128_t owns = both_ways(own);
    v128_t inners = both_ways(inner);
    v128_t ends =
        wasm_v128_or(ends_of_runs(owns, both_ways(other), 8),
                     wasm_v128_or(ends_of_runs(owns, inners, 7), ends_of_runs(owns, inners, 9)));
    ends = wasm_v128_or(
        ends, wasm_i8x16_shuffle(ends, ends, 15, 14, 13, 12, 11, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7));
    /* Up a row, an addition carries through the whole run. */
    Bits in_rows = (inner + (inner & own << 1)) | runs_from(own, inner, -1) >> 1;
    return ((Bits)wasm_i64x2_extract_lane(ends, 0) | in_rows) & ~(own | other);
}

#endif
