/* Turns a path into coverage: the exact area that it fills of each pixel. It uses only integers and correctly
 * rounded float operations in a fixed order, so every platform gets the same bytes. */
#ifndef QN_OUTLINE_RASTERIZER_H
#define QN_OUTLINE_RASTERIZER_H

#include <quoin/glyph_source.h>

#include "outline/overlaps.h"

/* One thread's memory for drawing. Start one with qn_rasterizer_init. */
typedef struct qn_rasterizer {
    qn_path path;
    qn_polygon polygon;
    qn_sweep sweep;
    QN_ARRAY(int16_t) cells;
    QN_ARRAY(struct qn_probe) probes;
} qn_rasterizer;

void qn_rasterizer_init(qn_rasterizer *rasterizer, qn_context *context);
void qn_rasterizer_free(qn_rasterizer *rasterizer);

/* Gives the path the request's size, weight and slant, and finds its box. `units_per_em` is negative for a
 * font whose y grows upward. */
bool qn_rasterizer_measure(qn_rasterizer *rasterizer, const qn_glyph_request *request, float units_per_em,
                           qn_glyph_bounds *bounds, qn_error *error);
/* Overwrites `coverage`, a byte to a pixel, with the part of the placed path that is in `clip`. */
bool qn_rasterizer_paint(qn_rasterizer *rasterizer, qn_pixel_rect clip, uint8_t *coverage, qn_error *error);

#endif
