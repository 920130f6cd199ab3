#include "base/recycler.h"

#include "base/memory.h"

typedef struct qn_spare_block {
    struct qn_spare_block *next;
} qn_spare_block;

static unsigned size_class(size_t size) {
    return size <= 64 ? 6 : 32 - (unsigned)__builtin_clz((uint32_t)size - 1);
}

size_t qn_recycled_size(size_t size) {
    return (size_t)1 << size_class(size);
}

void *qn_recycler_take(qn_context *context, qn_recycler *recycler, size_t size, qn_error *error) {
    qn_spare_block **spares = &recycler->spares[size_class(size)];
    qn_spare_block *block = *spares;
    if (!block)
        return qn_alloc(context, qn_recycled_size(size), 1, error);
    *spares = block->next;
    return block;
}

void qn_recycler_give(qn_recycler *recycler, void *block, size_t size) {
    if (!block)
        return;
    qn_spare_block **spares = &recycler->spares[size_class(size)];
    ((qn_spare_block *)block)->next = *spares;
    *spares = block;
}

void qn_recycler_free(qn_context *context, qn_recycler *recycler) {
    for (size_t i = 0; i < QN_COUNT(recycler->spares); i++) {
        while (recycler->spares[i]) {
            qn_spare_block *block = recycler->spares[i];
            recycler->spares[i] = block->next;
            qn_free(context, block);
        }
    }
}
