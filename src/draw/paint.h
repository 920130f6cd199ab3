/* The software renderer's colouring of the pixels that a shape covers. */
#ifndef QN_DRAW_PAINT_H
#define QN_DRAW_PAINT_H

#include <quoin/draw.h>

/* A value that is linear across the target: `at_origin` at the centre of pixel (0, 0). */
typedef struct qn_gradient {
    double at_origin, per_x, per_y;
} qn_gradient;

typedef struct qn_brush {
    qn_image *target;
    const qn_texture_info *texture; /* NULL is solid white */
    qn_blend blend;
    float spread, softness; /* in texels */

    /* The rest belongs to one shape. */
    qn_gradient u, v; /* in texels, whose centres are whole numbers */
    bool shaded;      /* by `channels`, and not by `color` */
    qn_color color;
    qn_gradient channels[4];
} qn_brush;

/* `area` must lie in the target. */
void qn_paint(const qn_brush *brush, qn_pixel_rect area);

#endif
