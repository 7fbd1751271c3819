/* Makes the code that follows call before_shared_access() ahead of each atomic operation and each
 * lock, so that tests can pause a thread there and the library needs no hooks. */
#ifndef OUTFLANK_TESTS_SHARED_ACCESS_H
#define OUTFLANK_TESTS_SHARED_ACCESS_H

#include <pthread.h>
#include <stdatomic.h>

void before_shared_access(void);

/* The operations are macros that differ between compilers, but each names a memory order. A
 * compare-and-swap names two, and so calls twice. */
#define memory_order_relaxed (before_shared_access(), memory_order_relaxed)
#define memory_order_acquire (before_shared_access(), memory_order_acquire)
#define memory_order_release (before_shared_access(), memory_order_release)
#define memory_order_acq_rel (before_shared_access(), memory_order_acq_rel)
#define memory_order_seq_cst (before_shared_access(), memory_order_seq_cst)

#undef atomic_load
#undef atomic_store
#undef atomic_exchange
#undef atomic_fetch_add
#undef atomic_fetch_sub
#undef atomic_compare_exchange_strong
#define atomic_load(object) atomic_load_explicit(object, memory_order_seq_cst)
#define atomic_store(object, value) atomic_store_explicit(object, value, memory_order_seq_cst)
#define atomic_exchange(object, value) atomic_exchange_explicit(object, value, memory_order_seq_cst)
#define atomic_fetch_add(object, value) \
    atomic_fetch_add_explicit(object, value, memory_order_seq_cst)
#define atomic_fetch_sub(object, value) \
    atomic_fetch_sub_explicit(object, value, memory_order_seq_cst)
#define atomic_compare_exchange_strong(object, expected, value)                            \
    atomic_compare_exchange_strong_explicit(object, expected, value, memory_order_seq_cst, \
                                            memory_order_seq_cst)

#define pthread_mutex_lock(mutex) (before_shared_access(), pthread_mutex_lock(mutex))

#endif
