/* Bytes being written. A failed append is remembered, so a writer checks once, at the end. */
#ifndef QN_BASE_BUFFER_H
#define QN_BASE_BUFFER_H

#include "base/memory.h"

/* Start one as {.context = context}. */
typedef struct qn_buffer {
    qn_context *context;
    QN_ARRAY(uint8_t) bytes;
    bool failed;
} qn_buffer;

/* Appends `size` uninitialised bytes and returns them, or NULL once the buffer has failed. */
uint8_t *qn_buffer_extend(qn_buffer *buffer, size_t size);
void qn_buffer_append(qn_buffer *buffer, const void *data, size_t size);
void qn_buffer_append_text(qn_buffer *buffer, const char *text);
/* Appends zeros up to a multiple of `alignment`. */
void qn_buffer_align(qn_buffer *buffer, size_t alignment);

/* Hands the bytes to a blob, and leaves the buffer empty whether or not that works. */
qn_blob *qn_buffer_finish(qn_buffer *buffer, qn_error *error);
void qn_buffer_free(qn_buffer *buffer);

#endif
