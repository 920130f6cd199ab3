/* The four chunks are written here because libpng can only deflate with zlib, which takes several times as
 * long as libdeflate, and most of a bake would be that. */
#include "formats/image/png.h"

#include <libdeflate.h>
#include <quoin/limits.h>
#include <string.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/file.h"

enum {
    COLOR_PALETTE = 3,
    COLOR_RGBA = 6
};
enum {
    FILTER_NONE = 0,
    FILTER_UP = 2
};
enum {
    COVERAGE_LEVEL = 1,
    COLOR_LEVEL = 4
};

static void put_u32(uint8_t *at, uint32_t value) {
    value = __builtin_bswap32(value);
    memcpy(at, &value, sizeof value);
}

static void append_chunk(qn_buffer *file, const char *type, const void *data, size_t size) {
    uint8_t *chunk = qn_buffer_extend(file, size + 12);
    if (!chunk)
        return;
    put_u32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    put_u32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, size + 4));
}

static void append_header(qn_buffer *file, const qn_image *image) {
    uint8_t header[13] = {[8] = 8, [9] = image->format == QN_PIXELS_ALPHA ? COLOR_PALETTE : COLOR_RGBA};
    put_u32(header, (uint32_t)image->width);
    put_u32(header + 4, (uint32_t)image->height);
    qn_buffer_append_text(file, "\x89PNG\r\n\x1A\n");
    append_chunk(file, "IHDR", header, sizeof header);
    if (image->format != QN_PIXELS_ALPHA)
        return;
    /* Coverage indexes a palette of whites. That is one byte a pixel, and engines expand it to RGBA; plain
     * grey would be opaque, and grey with alpha needs a texture format that newer graphics APIs lack. */
    uint8_t whites[256 * 3], alphas[256];
    memset(whites, 255, sizeof whites);
    for (int i = 0; i < 256; i++)
        alphas[i] = (uint8_t)i;
    append_chunk(file, "PLTE", whites, sizeof whites);
    append_chunk(file, "tRNS", alphas, sizeof alphas);
}

/* Each row after its filter byte. Colour is stored as the difference from the row above. */
static void filter_rows(const qn_image *image, size_t stride, uint8_t *rows) {
    bool color = image->format == QN_PIXELS_RGBA;
    for (int32_t y = 0; y < image->height; y++) {
        uint8_t *row = rows + (size_t)y * (stride + 1);
        row[0] = color ? FILTER_UP : FILTER_NONE;
        memcpy(row + 1, image->pixels + (size_t)y * stride, stride);
        if (color)
            qn_image_unpremultiply(
                &(qn_image){row + 1, image->width, 1, image->format, image->premultiplied});
    }
    for (int32_t y = image->height - 1; color && y > 0; y--) {
        uint8_t *row = rows + (size_t)y * (stride + 1) + 1;
        const uint8_t *above = row - (stride + 1);
        for (size_t i = 0; i < stride; i++)
            row[i] -= above[i];
    }
}

static void append_pixels(qn_buffer *file, const qn_image *image) {
    size_t stride = (size_t)image->width * image->format, size = (stride + 1) * (size_t)image->height;
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(image->format == QN_PIXELS_ALPHA ? COVERAGE_LEVEL : COLOR_LEVEL);
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *rows = compressor ? qn_alloc(file->context, size + bound, 1, NULL) : NULL;
    if (rows) {
        filter_rows(image, stride, rows);
        append_chunk(file, "IDAT", rows + size,
                     libdeflate_zlib_compress(compressor, rows, size, rows + size, bound));
    } else {
        file->failed = true;
    }
    qn_free(file->context, rows);
    libdeflate_free_compressor(compressor);
}

qn_blob *qn_png_encode(qn_context *context, const qn_image *image, qn_error *error) {
    if (!image->pixels || image->width < 1 || image->height < 1 || image->width > QN_MAX_IMAGE_SIDE ||
        image->height > QN_MAX_IMAGE_SIDE) {
        qn_fail(error, QN_ERROR_ARGUMENT, "a PNG needs pixels, 1 to %d each way", QN_MAX_IMAGE_SIDE);
        return NULL;
    }
    qn_buffer file = {.context = context};
    append_header(&file, image);
    append_pixels(&file, image);
    append_chunk(&file, "IEND", "", 0);
    return qn_buffer_finish(&file, error);
}

bool qn_image_save_png(qn_context *context, const qn_image *image, const char *path, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(image, error) || !qn_given(path, error))
        return false;
    qn_blob *png = qn_png_encode(context, image, error);
    bool ok = png && qn_file_write(context, path, png->data, png->size, error);
    qn_blob_release(png);
    return ok;
}
