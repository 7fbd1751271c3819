/* The real scheduler, with each of its atomic operations shown to lines.h. Simulated threads take
 * turns, so the operations need not be atomic here. */
#include <stdatomic.h>

#include "lines.h"

#define READ(object) (*(__typeof__(object))lines_read(object))
#define WRITTEN(object) (*(__typeof__(object))lines_write(object))
#define UPDATE(object, change)                  \
    __extension__({                             \
        __typeof__(+*(object)) old = *(object); \
        WRITTEN(object) = (change);             \
        old;                                    \
    })

#undef atomic_load_explicit
#undef atomic_store_explicit
#undef atomic_exchange_explicit
#undef atomic_fetch_add_explicit
#undef atomic_fetch_sub_explicit
#undef atomic_fetch_and_explicit
#undef atomic_fetch_or_explicit
#undef atomic_compare_exchange_strong_explicit
#define atomic_load_explicit(object, order) READ(object)
#define atomic_store_explicit(object, value, order) (WRITTEN(object) = (value))
#define atomic_exchange_explicit(object, value, order) UPDATE(object, value)
#define atomic_fetch_add_explicit(object, value, order) UPDATE(object, old + (value))
#define atomic_fetch_sub_explicit(object, value, order) UPDATE(object, old - (value))
#define atomic_fetch_and_explicit(object, value, order) UPDATE(object, (value)&old)
#define atomic_fetch_or_explicit(object, value, order) UPDATE(object, (value) | old)
#define atomic_compare_exchange_strong_explicit(object, expected, value, success, failure) \
    (UPDATE(object, old == *(expected) ? (value) : old) == *(expected))

#define split_run unpaced_split_run
#include "parallel/split.c" /* NOLINT(bugprone-suspicious-include): a copy that is counted */
