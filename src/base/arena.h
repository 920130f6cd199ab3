/* Many small blocks that never move, and are freed together. */
#ifndef QN_BASE_ARENA_H
#define QN_BASE_ARENA_H

#include <quoin/base.h>

/* Start one as {.context = context}. */
typedef struct qn_arena {
    qn_context *context;
    struct qn_arena_chunk *newest;
    size_t used, capacity; /* of the newest chunk */
} qn_arena;

/* Zeroed, and aligned to 8 bytes. */
void *qn_arena_alloc(qn_arena *arena, size_t count, size_t size, qn_error *error);
/* A NUL-terminated copy; `length` may be QN_TO_NUL. */
char *qn_arena_copy_text(qn_arena *arena, const char *text, size_t length, qn_error *error);
void qn_arena_free(qn_arena *arena);

#endif
