/* Allocation through the context. Each function that fails sets `error` and changes nothing. */
#ifndef QN_BASE_MEMORY_H
#define QN_BASE_MEMORY_H

#include <quoin/base.h>

#include "base/compiler.h"

void *qn_alloc(qn_context *context, size_t count, size_t size, qn_error *error);
void *qn_alloc_zeroed(qn_context *context, size_t count, size_t size, qn_error *error);
void *qn_realloc(qn_context *context, void *block, size_t count, size_t size, qn_error *error);
void qn_free(qn_context *context, void *block);
/* A NUL-terminated copy; `length` may be QN_TO_NUL. */
char *qn_copy_text(qn_context *context, const char *text, size_t length, qn_error *error);

#define qn_new(context, type, error) ((type *)qn_alloc_zeroed(context, 1, sizeof(type), error))

/* A growable array, empty when zeroed. Free it with qn_array_free. */
#define QN_ARRAY(type)                                                                                       \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        size_t count, capacity;                                                                              \
    }

/* Returns the grown items and raises `*capacity`, or returns `items` if it cannot. */
void *qn_array_grow(qn_context *context, void *items, size_t *capacity, size_t needed, size_t item_size,
                    qn_error *error);

/* Makes room for `needed` items in all. These macros evaluate `array` and `needed` more than once. */
#define qn_array_reserve(context, array, needed, error)                                                      \
    (QN_LIKELY((size_t)(needed) <= (array)->capacity) ||                                                     \
     ((array)->items = qn_array_grow(context, (array)->items, &(array)->capacity, needed,                    \
                                     sizeof(__typeof__((array)->items[0])[1]), error),                       \
      (size_t)(needed) <= (array)->capacity))
#define qn_array_push(context, array, item, error)                                                           \
    (qn_array_reserve(context, array, (array)->count + 1, error) &&                                          \
     ((array)->items[(array)->count] = (item), ++(array)->count))
#define qn_array_free(context, array)                                                                        \
    (qn_free(context, (array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

#endif
