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

#endif
