/* A laid-out text as glyph instances, for the folders that keep them between frames. */
#ifndef QN_TEXT_QUADS_H
#define QN_TEXT_QUADS_H

#include <math.h>
#include <quoin/text.h>

/* Instances with one texture and one placement, which maps them to the text's box. */
typedef struct qn_quad_run {
    qn_texture *texture; /* NULL is solid; others live as long as the style's font and assets, or a sprite */
    qn_placement placement;
    uint32_t first, count;
} qn_quad_run;

typedef struct qn_quads {
    const qn_quad_run *runs; /* in drawing order */
    const qn_instance *instances;
    struct qn_sprite *const *sprites; /* hold these for as long as you keep the instances */
    uint32_t run_count, instance_count, sprite_count;
    bool layered;   /* some runs lie under others, so they must be drawn in order */
    bool overlaps;  /* for that or another reason they must not be faded: ask for `translucent` ones */
    bool on_pixels; /* they have glyphs made for the scale's pixels: see qn_snap_to_pixels */
} qn_quads;

/* Moves a box that is neither scaled nor turned to the nearest pixel, since such glyphs blur between them. */
static inline void qn_snap_to_pixels(qn_transform *box, float scale) {
    if (fabsf(box->a) == 1 && fabsf(box->d) == 1 && box->b == 0 && box->c == 0) {
        box->tx = floorf(box->tx * scale + 0.5F) / scale;
        box->ty = floorf(box->ty * scale + 0.5F) / scale;
    }
}

typedef struct qn_quad_options {
    float scale;      /* pixels to a point; 0 means the context's */
    bool translucent; /* the caller will fade the quads, so they must not overlap */
} qn_quad_options;

/* Of the last text laid out. `options` may be NULL. The result lasts until the layout is next used. */
const qn_quads *qn_layout_quads(qn_layout *layout, const qn_quad_options *options, qn_error *error);
/* Makes the layout's holds on the sprites of those quads the caller's, which is cheaper than holding anew. */
void qn_layout_surrender_sprites(qn_layout *layout);

#endif
