/* Positioned glyphs to instances, through the atlas, in the layers of their effects. */
#ifndef QN_TEXT_PAINT_H
#define QN_TEXT_PAINT_H

#include <quoin/effects.h>

#include "base/memory.h"
#include "text/quads.h"

/* Glyphs of one font (never a chain) in one style. */
typedef struct qn_paint_span {
    qn_font *font;
    float size;     /* in points */
    qn_color color; /* straight; its alpha fades the effects too */
    const qn_effects *effects;
    bool bold, italic; /* to synthesise: what qn_font_variant left set */
    uint32_t first, count;
} qn_paint_span;

typedef struct qn_paint_glyph {
    uint32_t glyph; /* a source's glyph number, or a bitmap font's character code */
    qn_point pen;   /* on the baseline, in points from the top left of the box */
} qn_paint_glyph;

typedef struct qn_paint_job {
    const qn_paint_span *spans;
    const qn_paint_glyph *glyphs;
    size_t span_count;
    float scale; /* pixels to a point */
} qn_paint_job;

/* Quads being made. Start one zeroed. It holds the atlas's sprites that its instances show. */
typedef struct qn_quad_buffer {
    QN_ARRAY(qn_quad_run) runs;
    QN_ARRAY(qn_instance) instances;
    QN_ARRAY(struct qn_sprite *) sprites;
    bool layered; /* some of its runs lie under others */
    struct qn_paint_scratch *scratch;
} qn_quad_buffer;

/* Lets go of the sprites, and keeps the memory. */
void qn_quad_buffer_clear(qn_quad_buffer *buffer);
void qn_quad_buffer_free(qn_context *context, qn_quad_buffer *buffer);

/* Whether glyphs of a bitmap font need qn_paint: they do for any effect or synthetic style. */
bool qn_effects_any(const qn_effects *effects);

/* Appends every shadow, then every glow, outline and fill. */
bool qn_paint(qn_context *context, const qn_paint_job *job, qn_quad_buffer *buffer, qn_error *error);

/* Replaces layered quads with one picture of them in the atlas, which fades without its layers showing
 * through each other. Leaves other quads alone. */
bool qn_quads_flatten(qn_context *context, qn_quad_buffer *buffer, float scale, qn_error *error);

#endif
