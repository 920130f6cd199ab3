#include <png.h>
#include <quoin/limits.h>
#include <setjmp.h>
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/image/codecs.h"

typedef struct decoding {
    qn_context *context;
    const qn_blob *source;
    size_t at;
    bool starved;
    qn_error *error;
    /* libpng's own lies in allocated memory, which need not have the 16-byte alignment that Win64 asks. */
    jmp_buf escape;
} decoding;

static void *allocate(png_structp png, png_alloc_size_t size) {
    decoding *job = png_get_mem_ptr(png);
    void *block = qn_alloc(job->context, size, 1, NULL);
    job->starved |= !block;
    return block;
}

static void release(png_structp png, void *block) {
    qn_free(((decoding *)png_get_mem_ptr(png))->context, block);
}

static void on_error(png_structp png, const char *message) {
    decoding *job = png_get_error_ptr(png);
    if (job->starved)
        qn_fail_memory(job->error);
    else
        qn_fail_at_offset(job->error, QN_ERROR_FORMAT, job->at, "bad PNG: %s", message);
    longjmp(job->escape, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    decoding *job = png_get_io_ptr(png);
    if (size > job->source->size - job->at)
        png_error(png, "the file ends early");
    memcpy(out, job->source->data + job->at, size);
    job->at += size;
}

/* Like game engines, this takes the stored values and applies no gamma or colour profile. */
static bool read_pixels(decoding *job, png_structp png, png_infop info, qn_image *image) {
    if (setjmp(job->escape))
        return false;
    png_set_read_fn(png, job, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (QN_MAX(width, height) <= QN_MAX_IMAGE_SIDE &&
        png_get_rowbytes(png, info) * height / QN_DEFLATE_BEST_RATIO > job->source->size)
        png_error(png, "the file is too short for its size in pixels");
    if (!qn_image_create(job->context, (int32_t)width, (int32_t)height, QN_PIXELS_RGBA, image, job->error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < image->height; y++)
            png_read_row(png, image->pixels + (size_t)y * (size_t)image->width * 4, NULL);
    return true;
}

bool qn_decode_png(qn_context *context, const qn_blob *source, qn_image *image, qn_error *error) {
    if (source->size >= 16 && memcmp(source->data + 12, "CgBI", 4) == 0)
        return qn_fail(
            error, QN_ERROR_UNSUPPORTED,
            "Xcode has rewritten this PNG in Apple's CgBI form, which is not read: use the original");
    decoding job = {.context = context, .source = source, .error = error};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning, &job, allocate, release);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? read_pixels(&job, png, info, image) : qn_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
