/* The kernels in plain C. kernels.h describes them. */
#ifndef OUTFLANK_KERNELS_PORTABLE_H
#define OUTFLANK_KERNELS_PORTABLE_H

#include "kernels/scalar.h"

ALWAYS_INLINE Bits discs_moves(Discs own, Discs other) {
    return board_moves((Board){own, other});
}

#endif
