/* Quads to one picture: for text as an image, and for text that fades. */
#ifndef QN_TEXT_COMPOSITE_H
#define QN_TEXT_COMPOSITE_H

#include "text/paint.h"

typedef struct qn_flattener qn_flattener;

void qn_flattener_destroy(qn_flattener *flattener);

/* The pixels that the quads touch, from the top left of their box. False if they lie absurdly far. */
bool qn_quads_bounds(const qn_quad_buffer *buffer, float scale, qn_pixel_rect *bounds, qn_error *error);
/* Blends the quads over premultiplied RGBA, whose top left is the pixel (x, y) of their box. */
bool qn_quads_composite(qn_context *context, qn_quad_buffer *buffer, float scale, int32_t x, int32_t y,
                        qn_image *target, qn_error *error);

/* Replaces quads that overlap with a picture of them in the atlas, which fades without their showing through
 * each other. Leaves other quads alone. */
bool qn_quads_flatten(qn_context *context, qn_quad_buffer *buffer, float scale, qn_error *error);

#endif
