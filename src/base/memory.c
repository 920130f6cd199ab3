#include "base/memory.h"

#include <string.h>

#include "base/context.h"
#include "base/error.h"

void *qn_realloc(qn_context *context, void *block, size_t count, size_t size, qn_error *error) {
    size_t bytes;
    void *resized = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes))
        resized = context->allocator.resize(context->allocator.user, block, QN_MAX(bytes, 1));
    if (!resized)
        qn_fail_memory(error);
    return resized;
}

void *qn_alloc(qn_context *context, size_t count, size_t size, qn_error *error) {
    return qn_realloc(context, NULL, count, size, error);
}

void *qn_alloc_zeroed(qn_context *context, size_t count, size_t size, qn_error *error) {
    void *block = qn_alloc(context, count, size, error);
    return block ? memset(block, 0, count * size) : NULL;
}

void qn_free(qn_context *context, void *block) {
    if (block)
        context->allocator.resize(context->allocator.user, block, 0);
}

char *qn_copy_text(qn_context *context, const char *text, size_t length, qn_error *error) {
    if (length == QN_TO_NUL)
        length = strlen(text);
    char *copy = qn_alloc(context, length + 1, 1, error);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, text, length);
    copy[length] = 0;
    return copy;
}

void *qn_array_grow(qn_context *context, void *items, size_t *capacity, size_t needed, size_t item_size,
                    qn_error *error) {
    size_t wanted = QN_MAX(needed, *capacity + *capacity / 2 + 8);
    void *grown = qn_realloc(context, items, wanted, item_size, error);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}
