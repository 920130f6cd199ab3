#include "formats/swf/container.h"

#include <libdeflate.h>
#include <lzma.h>
#include <quoin/limits.h>

#include "base/blob.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    LZMA_PROPERTIES_AT = 12,
    LZMA_PROPERTIES_SIZE = 5,
    LZMA_DATA_AT = 17,
    LZMA_BEST_RATIO = 8192, /* as QN_DEFLATE_BEST_RATIO */
    LAST_VERSION = 63,
};

static bool is_signed(const qn_blob *source, const char *signature) {
    return source->size > 3 && source->data[3] <= LAST_VERSION &&
           qn_starts_with(source->data, source->size, signature);
}

bool qn_is_swf(const qn_blob *source) {
    return source && (is_signed(source, "FWS") || is_signed(source, "CWS") || is_signed(source, "ZWS") ||
                      is_signed(source, "GFX") || is_signed(source, "CFX"));
}

static bool fail_damaged(qn_error *error) {
    return qn_fail(error, QN_ERROR_FORMAT, "the compressed movie is damaged or cut short");
}

/* Each of these two has room for `*size` bytes, and sets how many it wrote. */

static bool inflate_zlib(const qn_blob *source, uint8_t *out, size_t *size, qn_error *error) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return qn_fail_memory(error);
    size_t read;
    enum libdeflate_result result =
        libdeflate_zlib_decompress_ex(decompressor, source->data + QN_SWF_HEADER_SIZE,
                                      source->size - QN_SWF_HEADER_SIZE, out, *size, &read, size);
    libdeflate_free_decompressor(decompressor);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return qn_fail(error, QN_ERROR_FORMAT,
                       "the compressed movie is damaged: it inflates past the length in its header");
    return result == LIBDEFLATE_SUCCESS || fail_damaged(error);
}

static void *allocate_for_lzma(void *context, size_t count, size_t size) {
    return qn_alloc(context, count, size, NULL);
}

static void free_for_lzma(void *context, void *block) {
    qn_free(context, block);
}

static bool inflate_lzma(qn_context *context, const qn_blob *source, uint8_t *out, size_t *size,
                         qn_error *error) {
    if (source->size <= LZMA_DATA_AT)
        return fail_damaged(error);
    const lzma_allocator allocator = {allocate_for_lzma, free_for_lzma, context};
    lzma_stream stream = {.allocator = &allocator};
    lzma_filter filters[] = {{.id = LZMA_FILTER_LZMA1}, {.id = LZMA_VLI_UNKNOWN}};
    lzma_ret result =
        lzma_properties_decode(filters, &allocator, source->data + LZMA_PROPERTIES_AT, LZMA_PROPERTIES_SIZE);
    if (result == LZMA_OK) {
        lzma_options_lzma *options = filters[0].options;
        options->dict_size = (uint32_t)QN_MIN(options->dict_size, *size);
        result = lzma_raw_decoder(&stream, filters);
    }
    if (result == LZMA_OK) {
        stream.next_in = source->data + LZMA_DATA_AT;
        stream.avail_in = source->size - LZMA_DATA_AT;
        stream.next_out = out;
        stream.avail_out = *size;
        result = lzma_code(&stream, LZMA_RUN);
    }
    /* The stream need not have an end marker, so a full buffer is success, whatever follows. */
    bool whole = result == LZMA_STREAM_END || (stream.total_out && stream.total_out == *size);
    *size = (size_t)stream.total_out;
    lzma_end(&stream);
    qn_free(context, filters[0].options);
    return whole || (result == LZMA_MEM_ERROR ? qn_fail_memory(error) : fail_damaged(error));
}

static bool read_length(const qn_blob *source, bool lzma, size_t *length, qn_error *error) {
    *length = source->size > QN_SWF_HEADER_SIZE ? qn_read_u32(source->data + 4) : 0;
    if (*length > QN_MAX_SWF_BYTES)
        return qn_fail(error, QN_ERROR_LIMIT, "the movie would inflate to %zu bytes, past the limit of %d",
                       *length, QN_MAX_SWF_BYTES);
    return (*length > QN_SWF_HEADER_SIZE &&
            *length / (lzma ? LZMA_BEST_RATIO : QN_DEFLATE_BEST_RATIO) <= source->size) ||
           fail_damaged(error);
}

qn_blob *qn_swf_inflate(qn_context *context, qn_blob *source, qn_error *error) {
    bool lzma = is_signed(source, "ZWS");
    if (!lzma && !is_signed(source, "CWS") && !is_signed(source, "CFX"))
        return qn_blob_retain(source);
    size_t length;
    uint8_t *bytes;
    qn_blob *movie =
        read_length(source, lzma, &length, error) ? qn_blob_create(context, length, &bytes, error) : NULL;
    if (!movie)
        return NULL;
    uint8_t *body = bytes + QN_SWF_HEADER_SIZE;
    size_t size = length - QN_SWF_HEADER_SIZE;
    if (!(lzma ? inflate_lzma(context, source, body, &size, error)
               : inflate_zlib(source, body, &size, error))) {
        qn_blob_release(movie);
        return NULL;
    }
    memcpy(bytes, source->data, QN_SWF_HEADER_SIZE);
    bytes[0] = is_signed(source, "CFX") ? 'G' : 'F';
    movie->size = QN_SWF_HEADER_SIZE + size;
    return movie;
}
