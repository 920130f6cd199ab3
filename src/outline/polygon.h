/* A path as straight edges, from the top left of the box that it is drawn in. */
#ifndef QN_OUTLINE_POLYGON_H
#define QN_OUTLINE_POLYGON_H

#include <quoin/limits.h>

#include "base/error.h"
#include "outline/path.h"

/* A polygon's units to a pixel. Its corners are whole numbers, so the heights of edges add up exactly. */
#define QN_SUBPIXEL_BITS 11
#define QN_SUBPIXELS (1 << QN_SUBPIXEL_BITS)

_Static_assert(QN_MAX_GLYPH_SIDE <= (1 << 24) / QN_SUBPIXELS, "a float holds every corner exactly");

typedef struct qn_polygon_edge {
    float x0, y0, x1, y1;
} qn_polygon_edge;

typedef QN_ARRAY(qn_polygon_edge) qn_polygon_edges;

/* Start one as {.context = context}. The edges are in no order. */
typedef struct qn_polygon {
    qn_context *context;
    int32_t width, height; /* of the box, in pixels */
    qn_polygon_edges edges;
    qn_polygon_edges spare; /* where the next edges are gathered, while the present ones are read */
    QN_ARRAY(struct qn_curve) curves;
    /* The work on this glyph so far, in all its layers. A step is an edge, a pixel that an edge runs through,
     * or an edge in one band of a sweep. */
    uint64_t steps;
} qn_polygon;

void qn_polygon_free(qn_polygon *polygon);
/* Replaces the polygon with the part of a placed path that is in `box`. */
bool qn_polygon_flatten(qn_polygon *polygon, const qn_path *path, qn_pixel_rect box, qn_error *error);
/* Replaces the edges with the spare ones, moved into the box and to whole numbers. Horizontal edges cover
 * nothing, and are dropped. */
bool qn_polygon_adopt_spare(qn_polygon *polygon, qn_error *error);

/* Makes room for more spare edges, within the limit. */
static inline bool qn_polygon_reserve(qn_polygon *polygon, size_t added, qn_error *error) {
    if (QN_UNLIKELY(polygon->spare.count + added > QN_MAX_GLYPH_EDGES))
        return qn_fail(error, QN_ERROR_LIMIT, "a glyph's outline makes over %d edges", QN_MAX_GLYPH_EDGES);
    return qn_array_reserve(polygon->context, &polygon->spare, polygon->spare.count + added, error);
}

/* Fails once the glyph's steps pass their limit. */
static inline bool qn_polygon_charge(qn_polygon *polygon, uint64_t steps, qn_error *error) {
    polygon->steps += steps;
    return QN_LIKELY(polygon->steps <= QN_MAX_GLYPH_STEPS) ||
           qn_fail(error, QN_ERROR_LIMIT, "a glyph's outline takes over %d steps to draw",
                   QN_MAX_GLYPH_STEPS);
}

#endif
