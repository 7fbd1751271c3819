/* Truth tables for AVX-512's ternary logic, to be combined as the operands themselves would be. */
#ifndef OUTFLANK_KERNELS_TERNARY_H
#define OUTFLANK_KERNELS_TERNARY_H

enum { OP_A = 0xf0, OP_B = 0xcc, OP_C = 0xaa };

#endif
