/* Tapes: texts so simple that, as from a label maker, they need no layout. One is a single line of ASCII and
 * common hanzi, all on one texture of a bitmap font. It comes out exactly as the layout would have it. */
#ifndef QN_LABEL_TAPE_H
#define QN_LABEL_TAPE_H

#include <quoin/text.h>

#include "font/bitmap/bitmap.h"

#define QN_NOT_A_TAPE UINT32_MAX
/* An anchor is kept as a fraction of this. */
#define QN_ANCHOR_STEPS 65536

/* What a style comes to for tapes. Lengths are in the font's steps. */
typedef struct qn_tape_style {
    const qn_bitmap_font *font; /* NULL if the style asks for more than a tape can do */
    qn_texture *texture;        /* the one with the digits */
    float scale;                /* points to a texel */
    int32_t line_height, letter_spacing;
    qn_color color; /* premultiplied */
} qn_tape_style;

/* The part of that which places glyphs. */
typedef struct qn_tape_glyphs {
    const qn_bitmap_font *font;
    const qn_texture *texture;
    int32_t letter_spacing;
    const qn_glyph_record *ascii[128]; /* NULL where a tape cannot have it */
} qn_tape_glyphs;

/* The points to a texel of the style's first font, or 0 if that is no bitmap font. */
float qn_bitmap_texel(const qn_text_style *style);
qn_tape_style qn_tape_style_of(const qn_text_style *style);
qn_tape_glyphs qn_tape_glyphs_of(const qn_tape_style *style);

/* Writes at most `length` instances and returns how many, or QN_NOT_A_TAPE. */
uint32_t qn_tape_lay(const qn_tape_glyphs *glyphs, const char *text, size_t length,
                     qn_instance *restrict instances, int32_t *width);

/* What lies between two neighbours, beyond the first one's advance. */
int32_t qn_tape_gap(const qn_tape_glyphs *glyphs, uint32_t first, uint32_t second);

static inline int32_t qn_anchor_steps(float anchor) {
    return (int32_t)(anchor * QN_ANCHOR_STEPS);
}

/* Where a tape starts if its anchor is at 0, to the nearest texel. */
static inline uint32_t qn_anchored_start(int32_t width, int32_t anchor) {
    int64_t texels = ((int64_t)width * anchor + QN_ANCHOR_STEPS * QN_POSITION_STEPS / 2) >> 24;
    _Static_assert(QN_ANCHOR_STEPS * QN_POSITION_STEPS == 1 << 24, "the shift divides by this");
    return (uint32_t)-texels * QN_POSITION_STEPS;
}

#endif
