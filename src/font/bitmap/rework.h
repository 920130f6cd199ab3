/* Making one bitmap font from another: copy it into a builder, and change it there. */
#ifndef QN_FONT_REWORK_H
#define QN_FONT_REWORK_H

#include "font/bitmap/builder.h"

/* Fills an empty builder, with glyphs and pairs in order of code. Each loaded channel of a packed page
 * becomes a page of its own. */
bool qn_builder_copy_font(qn_font_builder *builder, const qn_bitmap_font *font, qn_error *error);

/* Copies the glyphs, upright, to as few new pages as will hold them. Fails if a page is missing. */
bool qn_builder_repack(qn_font_builder *builder, int32_t largest_side, qn_error *error);
/* A largest side for that which every glyph fits. */
int32_t qn_builder_page_side(const qn_font_builder *builder);
/* Whether its borrowed pages are mostly not the font's. */
bool qn_builder_wastes_pages(const qn_font_builder *builder);

/* Has a new font remember the image files that `origin` came from, so that saving it overwrites none.
 * Returns `font`, or releases it and fails. */
qn_font *qn_font_remember_origin(qn_font *font, const qn_bitmap_font *origin, qn_error *error);

/* The texels that a glyph touches, in its texture. */
static inline qn_pixel_rect qn_glyph_texels(const qn_instance *quad) {
    int32_t u = quad->u & ~QN_TURNED;
    int32_t right = u + (quad->u & QN_TURNED ? quad->height : quad->width);
    int32_t bottom = quad->v + (quad->u & QN_TURNED ? quad->width : quad->height);
    int32_t x = u / QN_TEXEL_STEPS, y = quad->v / QN_TEXEL_STEPS;
    return (qn_pixel_rect){x, y, (right + 1) / QN_TEXEL_STEPS - x, (bottom + 1) / QN_TEXEL_STEPS - y};
}

/* The pixels of a page that must be written, or else an error that names the page. */
const qn_texture_info *qn_page_pixels(const qn_texture *texture, uint32_t page, const char *name,
                                      qn_error *error);

#endif
