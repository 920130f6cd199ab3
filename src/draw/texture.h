/* A texture's fields, and textures whose pixels change. */
#ifndef QN_DRAW_TEXTURE_H
#define QN_DRAW_TEXTURE_H

#include <quoin/texture.h>

#include "base/compiler.h"
#include "store/live.h"

/* Changes are remembered by square tiles of this side, so that back ends can catch up each at its own pace.
 */
#define QN_TEXTURE_TILE 32

struct qn_texture {
    qn_live live;
    qn_texture_info info;
    qn_context *context;
    uint64_t id; /* rises in the order of making, so that sorting by it gives the same order on every run */
    qn_refcount watchers; /* keep this struct, but not the pixels; all references count as one */
    qn_blob *owner;
    uint64_t revision;        /* rises with each change */
    uint64_t *tile_revisions; /* of each tile's last change, by rows; NULL if the pixels never change */
};

/* Takes over the image's pixels, premultiplying them, and frees them even on failure. */
qn_texture *qn_texture_from_image(qn_context *context, qn_image *image, qn_error *error);

/* From the bytes of an image file, compiled or not. */
qn_texture *qn_texture_from_file(qn_context *context, qn_blob *source, qn_error *error);

/* A transparent texture shaped as `info` says, whose pixels the caller writes through `*pixels`. */
qn_texture *qn_texture_create_writable(qn_context *context, const qn_texture_info *info, uint8_t **pixels,
                                       qn_error *error);
/* Tells back ends that a part of a writable texture has changed. One thread at a time may mark a
 * texture, and not while it is being drawn. */
void qn_texture_mark_changed(qn_texture *texture, qn_pixel_rect rect);

static inline int32_t qn_tiles_across(int32_t texels) {
    return (texels + QN_TEXTURE_TILE - 1) / QN_TEXTURE_TILE;
}

/* Whoever raised `watchers` calls this to lower it. */
void qn_texture_unwatch(qn_texture *texture);

/* The coverage that a field's texel has when it is drawn at one pixel to a texel. */
static inline uint8_t qn_field_coverage(const qn_texture_info *info, size_t texel) {
    const uint8_t *p = info->pixels + texel * info->format;
    int distance = p[info->format - 1];
    if (info->format == QN_PIXELS_RGBA && info->field == QN_FIELD_MSDF)
        distance = QN_MAX(QN_MIN(p[0], p[1]), QN_MIN(QN_MAX(p[0], p[1]), p[2]));
    float coverage = ((float)distance - 127.5F) * info->field_range + 128;
    return (uint8_t)QN_MIN(QN_MAX(coverage, 0), 255);
}

#endif
