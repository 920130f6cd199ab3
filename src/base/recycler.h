/* Blocks that are kept for reuse when given back, so that things which come and go allocate nothing. */
#ifndef QN_BASE_RECYCLER_H
#define QN_BASE_RECYCLER_H

#include <quoin/base.h>

/* Empty when zeroed. */
typedef struct qn_recycler {
    struct qn_spare_block *spares[32]; /* a list for each size, by its power of two */
} qn_recycler;

/* The size of the block that a request for `size` bytes gets. */
size_t qn_recycled_size(size_t size);
void *qn_recycler_take(qn_context *context, qn_recycler *recycler, size_t size, qn_error *error);
/* `size` is any that would get such a block. `block` may be NULL. */
void qn_recycler_give(qn_recycler *recycler, void *block, size_t size);
void qn_recycler_free(qn_context *context, qn_recycler *recycler);

#endif
