/* The three-input operations, for instruction sets whose logic takes only two. It is included
 * after those, and after slice_select(mask, set, clear). */
#ifndef OUTFLANK_KERNELS_SLICES_TWO_INPUT_H
#define OUTFLANK_KERNELS_SLICES_TWO_INPUT_H

ALWAYS_INLINE Slice slice_or3(Slice a, Slice b, Slice c) {
    return slice_or(a, slice_or(b, c));
}

ALWAYS_INLINE Slice slice_and_either(Slice a, Slice b, Slice c) {
    return slice_and(a, slice_or(b, c));
}

ALWAYS_INLINE Slice slice_and_neither(Slice a, Slice b, Slice c) {
    return slice_without(a, slice_or(b, c));
}

ALWAYS_INLINE Slice slice_or_both(Slice a, Slice b, Slice c) {
    return slice_or(a, slice_and(b, c));
}

ALWAYS_INLINE Slice slice_add(Slice *sum, Slice a, Slice b) {
    Slice odd = slice_xor(a, b);
    Slice carry = slice_select(odd, *sum, a);
    *sum = slice_xor(odd, *sum);
    return carry;
}

#endif
