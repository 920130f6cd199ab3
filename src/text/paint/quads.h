/* Quads: a text's instances, in runs. */
#ifndef QN_TEXT_QUADS_H
#define QN_TEXT_QUADS_H

#include "base/geometry.h"
#include "draw/draw_list.h"
#include "text/layout/glyph_runs.h"

/* The runs' placements map their instances to the text's box. */
typedef struct qn_quads {
    const qn_quad_run *runs; /* in drawing order */
    const qn_instance *instances;
    uint32_t run_count, instance_count;
    bool layered;   /* some lie under others, so fading them takes other quads */
    bool on_pixels; /* they have glyphs made for the scale's pixels: see qn_snap_to_pixels */
} qn_quads;

/* Quads being made. */
typedef struct qn_quad_buffer {
    QN_ARRAY(qn_quad_run) runs;
    QN_ARRAY(qn_instance) instances;
    size_t layer_start; /* the first run of the layer in hand */
    bool on_pixels;
} qn_quad_buffer;

/* Moves a box that is neither scaled nor turned to the nearest pixel, since such glyphs blur between them. */
static inline void qn_snap_to_pixels(qn_transform *box, float scale) {
    if (fabsf(box->a) == 1 && fabsf(box->d) == 1 && box->b == 0 && box->c == 0) {
        box->tx = floorf(box->tx * scale + 0.5F) / scale;
        box->ty = floorf(box->ty * scale + 0.5F) / scale;
    }
}

/* Around every instance, under a scale from points. */
qn_edges qn_quads_bounds(const qn_quads *quads, float scale);

/* ---- Sorting loose instances into runs ---- */

typedef struct qn_loose_instance {
    qn_instance instance;
    uint32_t run;
} qn_loose_instance;

/* Instances whose order does not matter. A failure is remembered. */
typedef struct qn_run_sorter {
    qn_context *context;
    QN_ARRAY(qn_quad_run) runs;
    QN_ARRAY(qn_loose_instance) loose;
    bool failed;
} qn_run_sorter;

/* Of placements that scale evenly and may lean. */
static inline bool qn_run_matches(const qn_quad_run *run, const qn_texture *texture,
                                  const qn_placement *placement) {
    const qn_transform *a = &run->placement.transform;
    const qn_transform *b = &placement->transform;
    return run->texture == texture && a->a == b->a && a->tx == b->tx && a->ty == b->ty && a->c == b->c &&
           run->placement.spread == placement->spread && run->placement.softness == placement->softness &&
           qn_color_equal(run->placement.color, placement->color);
}

static inline void qn_sorter_reset(qn_run_sorter *sorter) {
    sorter->runs.count = sorter->loose.count = 0;
    sorter->failed = false;
}

/* Makes the run if there is none: put at least one instance in it. */
uint32_t qn_sorter_find_run(qn_run_sorter *sorter, qn_texture *texture, const qn_placement *placement);

static inline void qn_sorter_put(qn_run_sorter *sorter, uint32_t run, qn_instance instance) {
    if (!qn_array_push(sorter->context, &sorter->loose, ((qn_loose_instance){instance, run}), NULL))
        sorter->failed = true;
}

static inline void qn_sorter_add(qn_run_sorter *sorter, qn_texture *texture, const qn_placement *placement,
                                 qn_instance instance) {
    qn_sorter_put(sorter, qn_sorter_find_run(sorter, texture, placement), instance);
}

/* Appends one run to `buffer` for each texture and placement. */
bool qn_sorter_flush(const qn_run_sorter *sorter, qn_quad_buffer *buffer, qn_error *error);
void qn_sorter_free(qn_run_sorter *sorter);

/* ---- Moving and cutting instances ---- */

/* A damaged font may have any numbers, so the sums wrap. */
static inline qn_instance qn_instance_moved(qn_instance quad, int32_t x, int32_t y) {
    quad.x = (int32_t)((uint32_t)quad.x + (uint32_t)x);
    quad.y = (int32_t)((uint32_t)quad.y + (uint32_t)y);
    return quad;
}

/* Takes that many half texels off each side. */
void qn_instance_trim(qn_instance *quad, int left, int top, int right, int bottom);
/* Cuts every instance, to the half texel, so that it stays within the edges. */
void qn_quads_cut(qn_quad_buffer *buffer, qn_edges edges);

/* The nearest step of an instance's position, held within what leaves room to add a glyph's offset. */
static inline int32_t qn_texels_to_steps(double texels) {
    const double most = 0x7F000000;
    double steps = QN_MAX(QN_MIN(texels * QN_POSITION_STEPS, most), -most);
    /* Made positive first, so that cutting off the fraction rounds down. */
    return (int32_t)((int64_t)(steps + (most + 0.5)) - (int64_t)most);
}

#endif
