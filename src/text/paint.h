/* Positioned glyphs to instances, through the atlas, in the layers of their effects. */
#ifndef QN_TEXT_PAINT_H
#define QN_TEXT_PAINT_H

#include "font/raster/layers.h"
#include "text/quads.h"

typedef struct qn_paint_span {
    qn_glyph_style look;
    uint32_t first, count;
} qn_paint_span;

typedef struct qn_paint_glyph {
    uint32_t glyph; /* a source's glyph number, or a bitmap font's character code */
    qn_point pen;   /* on the baseline, in points from the top left of the box */
} qn_paint_glyph;

/* An underline, a strike or a side of a box. The job draws its effects, and the caller its fill. */
typedef struct qn_paint_bar {
    qn_rect rect; /* in points */
    qn_font *font;
    const qn_effects *effects;
} qn_paint_bar;

typedef struct qn_paint_job {
    const qn_paint_span *spans;
    const qn_paint_glyph *glyphs;
    const qn_paint_bar *bars;
    size_t span_count, bar_count;
    float scale; /* pixels to a point */
} qn_paint_job;

/* Quads being made. Start one zeroed. It holds the atlas's sprites that its instances show. */
typedef struct qn_quad_buffer {
    QN_ARRAY(qn_quad_run) runs;
    QN_ARRAY(qn_instance) instances;
    QN_ARRAY(struct qn_sprite *) sprites;
    bool layered;     /* some of its runs lie under others */
    bool see_through; /* and their colours alone would let them show, even at full opacity */
    bool touching;    /* with no layers, its glyphs overlap each other or a bar */
    bool on_pixels;   /* as in qn_quads */
    struct qn_paint_scratch *scratch;
    struct qn_flattener *flattener;
} qn_quad_buffer;

/* Lets go of the sprites, and keeps the memory. */
void qn_quad_buffer_clear(qn_quad_buffer *buffer);
void qn_quad_buffer_free(qn_context *context, qn_quad_buffer *buffer);

/* Sets `layered` and `see_through` for one layer. */
void qn_quad_buffer_note_layer(qn_quad_buffer *buffer, const qn_layer_plan *plan, size_t index);

/* Appends every shadow, then every glow, outline and fill. */
bool qn_paint_text(qn_context *context, const qn_paint_job *job, qn_quad_buffer *buffer, qn_error *error);

/* The last text's quads, before its style's alpha fades them. They last until the layout is next used. */
qn_quad_buffer *qn_layout_opaque_quads(qn_layout *layout, float scale, qn_error *error);

#endif
