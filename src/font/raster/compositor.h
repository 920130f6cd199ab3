/* Blends pictures that lie on whole pixels into one image. Masks of one layer are united before they are
 * coloured, so where they overlap nothing blends twice; several layers then reach the image in one pass. */
#ifndef QN_FONT_COMPOSITOR_H
#define QN_FONT_COMPOSITOR_H

#include <quoin/texture.h>

#include "base/memory.h"

enum {
    QN_COMPOSITOR_PLANES = 4,
};

/* Start one as {.context = context}. It keeps its memory from one image to the next. */
typedef struct qn_compositor {
    qn_context *context;
    qn_image target;
    QN_ARRAY(uint8_t) planes; /* a coverage mask for each layer that waits to be blended; otherwise all 0 */
    size_t plane_size;
    qn_color colors[QN_COMPOSITOR_PLANES];
    int waiting;
    size_t first, end; /* the pixels that those layers touch */
} qn_compositor;

/* `target` is premultiplied RGBA. */
bool qn_compositor_begin(qn_compositor *compositor, const qn_image *target, qn_error *error);
/* Puts the part `from` of `source`, times a premultiplied colour, with its top left at (x, y). Consecutive
 * masks of one colour make a layer. What lies outside either image is left out. */
void qn_compositor_add(qn_compositor *compositor, const qn_texture_info *source, qn_pixel_rect from,
                       int32_t x, int32_t y, qn_color color);
/* Brings the target up to date. More may be added afterwards. */
void qn_compositor_flush(qn_compositor *compositor);
/* Flushes, and gives back the memory that a very large image took. */
void qn_compositor_end(qn_compositor *compositor);
void qn_compositor_free(qn_compositor *compositor);

#endif
