#include "draw/qimage.h"

#include "base/blob.h"
#include "base/bytes.h"
#include "base/error.h"
#include "draw/image.h"

#define MAGIC "QIMG"
#define VERSION 1

/* Premultiplied RGBA pixels follow. */
typedef struct header {
    char magic[4];
    uint32_t version;
    int32_t width, height;
} header;

bool qn_is_qimage(const qn_blob *source) {
    return qn_starts_with(source->data, source->size, MAGIC);
}

static bool read_header(const qn_blob *source, header *head, qn_error *error) {
    if (source->size < sizeof *head)
        return qn_fail(error, QN_ERROR_FORMAT, "the compiled image is cut short");
    memcpy(head, source->data, sizeof *head);
    if (head->version != VERSION)
        return qn_fail(error, QN_ERROR_UNSUPPORTED,
                       "a compiled image of version %u; this build reads version %d", (unsigned)head->version,
                       VERSION);
    return qn_check_pixel_shape(head->width, head->height, QN_PIXELS_RGBA, error) &&
           (qn_table_fits(source->size, sizeof *head, (uint32_t)(head->width * head->height),
                          QN_PIXELS_RGBA) ||
            qn_fail(error, QN_ERROR_FORMAT, "the compiled image is cut short"));
}

qn_texture *qn_qimage_read(qn_context *context, qn_blob *source, qn_error *error) {
    header head;
    if (!read_header(source, &head, error))
        return NULL;
    qn_texture_info info = {.pixels = source->data + sizeof head,
                            .width = head.width,
                            .height = head.height,
                            .format = QN_PIXELS_RGBA};
    return qn_texture_create(context, &info, source, error);
}

qn_blob *qn_qimage_write(qn_context *context, const qn_texture *texture, qn_error *error) {
    const qn_texture_info *info = qn_texture_get_info(texture);
    header head = {MAGIC, VERSION, info->width, info->height};
    size_t size = (size_t)info->width * info->height * QN_PIXELS_RGBA;
    uint8_t *data;
    qn_blob *blob = qn_blob_create(context, sizeof head + size, &data, error);
    if (blob) {
        memcpy(data, &head, sizeof head);
        memcpy(data + sizeof head, info->pixels, size);
    }
    return blob;
}
