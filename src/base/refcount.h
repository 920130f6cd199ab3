/* A reference count that threads may share. */
#ifndef QN_BASE_REFCOUNT_H
#define QN_BASE_REFCOUNT_H

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_uint qn_refcount;

static inline void qn_refcount_raise(qn_refcount *count) {
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed);
}

/* True for the last holder, who must then free the object. */
static inline bool qn_refcount_drop(qn_refcount *count) {
    return atomic_fetch_sub_explicit(count, 1, memory_order_acq_rel) == 1;
}

/* Raises it unless it has fallen to 0, for tables that do not hold what they list. */
static inline bool qn_refcount_revive(qn_refcount *count) {
    unsigned seen = atomic_load_explicit(count, memory_order_relaxed);
    while (seen && !atomic_compare_exchange_weak_explicit(count, &seen, seen + 1, memory_order_relaxed,
                                                          memory_order_relaxed))
        continue;
    return seen;
}

#endif
