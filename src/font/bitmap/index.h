/* The builder's last step: a font's lookup tables, in time linear in its glyphs and pairs. */
#ifndef QN_FONT_INDEX_H
#define QN_FONT_INDEX_H

#include "font/bitmap/builder.h"

/* Takes over the builder's glyphs. */
bool qn_index_glyphs(qn_bitmap_font *font, qn_font_builder *builder, qn_error *error);
/* After the glyphs, which it flags. */
bool qn_index_pairs(qn_bitmap_font *font, qn_font_builder *builder, qn_error *error);

#endif
