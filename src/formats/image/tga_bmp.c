#include <string.h>

/* A private copy, since many games have their own and set its global flag that flips images. */
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#include <stb_image.h>

#include "base/bytes.h"
#include "base/error.h"
#include "formats/image/codecs.h"

enum {
    MOST_PIXELS_PER_BYTE = 64, /* a TGA's run of 128 takes two bytes; a BMP's best is 8 */
};

/* stb_image reads zeros past the end of a file and says nothing, so the bytes go through callbacks that
 * notice. */
typedef struct input {
    const qn_blob *source;
    size_t at;
    int buffer_size; /* what it asks for when it reads ahead, as it does first */
    bool overrun;
} input;

static int read_bytes(void *user, char *out, int wanted) {
    input *in = user;
    size_t size = QN_MIN((size_t)wanted, in->source->size - in->at);
    if (!in->buffer_size)
        in->buffer_size = wanted;
    in->overrun |= wanted == in->buffer_size ? size == 0 : size < (size_t)wanted;
    memcpy(out, in->source->data + in->at, size);
    in->at += size;
    return (int)size;
}

static void skip_bytes(void *user, int count) {
    input *in = user;
    in->at += QN_MIN((size_t)count, in->source->size - in->at);
}

static int at_end(void *user) {
    const input *in = user;
    return in->at == in->source->size;
}

static bool is_tga(const qn_blob *source) {
    if (source->size < 18)
        return false;
    int has_palette = source->data[1], uncompressed_type = source->data[2] & ~8;
    return has_palette <= 1 && uncompressed_type >= 1 && uncompressed_type <= 3;
}

bool qn_decode_tga_or_bmp(qn_context *context, const qn_blob *source, qn_image *image, qn_error *error) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    const char *format = qn_starts_with(source->data, source->size, "BM") ? "BMP"
                         : is_tga(source)                                 ? "TGA"
                                                                          : NULL;
    if (!format)
        return qn_fail(error, QN_ERROR_FORMAT, "not a PNG, JPEG, WebP, TGA or BMP image");
    int width, height, channels;
    input in = {.source = source};
    if (!stbi_info_from_callbacks(&callbacks, &in, &width, &height, &channels) || height == INT32_MIN)
        return qn_fail(error, QN_ERROR_FORMAT, "bad %s: the header is damaged, or of a rare kind", format);
    /* A BMP stored from the top has a negative height. */
    if (!qn_create_claimed_image(context, source, format, MOST_PIXELS_PER_BYTE, width,
                                 height < 0 ? -height : height, image, error))
        return false;
    in = (input){.source = source};
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &in, &width, &height, &channels, 4);
    bool ok = pixels && !in.overrun && width == image->width && height == image->height;
    if (ok)
        memcpy(image->pixels, pixels, (size_t)width * (size_t)height * 4);
    else
        qn_fail(error, QN_ERROR_FORMAT, "bad %s: %s", format,
                pixels ? "the file ends early" : "the pixels are damaged");
    stbi_image_free(pixels);
    return ok;
}
