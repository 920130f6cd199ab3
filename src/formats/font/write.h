/* Writing a builder's font as a BMFont descriptor. */
#ifndef QN_FORMATS_FONT_WRITE_H
#define QN_FORMATS_FONT_WRITE_H

#include "base/buffer.h"
#include "font/bitmap/builder.h"

/* Drops the features that `options` says to, then fails, naming them, if the format cannot hold the rest. */
bool qn_fit_font_to_format(qn_font_builder *font, const qn_font_save_options *options, qn_error *error);

/* Each takes a font that fits, with every page named and every glyph upright. */
qn_blob *qn_spell_descriptor(const qn_font_builder *font, qn_font_format format, qn_error *error);
void qn_write_bmfont_text(qn_buffer *out, const qn_font_builder *font, qn_font_format text_xml_or_json);
void qn_write_bmfont_binary(qn_buffer *out, const qn_font_builder *font);
void qn_write_sxbmfont(qn_buffer *out, const qn_font_builder *font);
/* The four lines of text that sxbmfont starts with. */
void qn_write_bmfont_header(qn_buffer *out, const qn_font_builder *font, const char *line_end);

#endif
