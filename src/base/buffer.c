#include "base/buffer.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"

uint8_t *qn_buffer_extend(qn_buffer *buffer, size_t size) {
    size_t start = buffer->bytes.count;
    buffer->failed = buffer->failed || size >= SIZE_MAX - start ||
                     !qn_array_reserve(buffer->context, &buffer->bytes, start + size + 1, NULL);
    if (buffer->failed)
        return NULL;
    buffer->bytes.count += size;
    return buffer->bytes.items + start;
}

void qn_buffer_append(qn_buffer *buffer, const void *data, size_t size) {
    uint8_t *end = qn_buffer_extend(buffer, size);
    if (end && size)
        memcpy(end, data, size);
}

void qn_buffer_append_text(qn_buffer *buffer, const char *text) {
    qn_buffer_append(buffer, text, strlen(text));
}

void qn_buffer_align(qn_buffer *buffer, size_t alignment) {
    size_t padding = (alignment - buffer->bytes.count % alignment) % alignment;
    uint8_t *end = qn_buffer_extend(buffer, padding);
    if (end)
        memset(end, 0, padding);
}

qn_blob *qn_buffer_finish(qn_buffer *buffer, qn_error *error) {
    if (!qn_buffer_extend(buffer, 0)) {
        qn_buffer_free(buffer);
        qn_fail_memory(error);
        return NULL;
    }
    qn_blob *blob = qn_blob_adopt(buffer->context, buffer->bytes.items, buffer->bytes.count, error);
    *buffer = (qn_buffer){.context = buffer->context};
    return blob;
}

void qn_buffer_free(qn_buffer *buffer) {
    qn_array_free(buffer->context, &buffer->bytes);
    buffer->failed = false;
}
