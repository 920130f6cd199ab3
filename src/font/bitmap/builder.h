/* Making a bitmap font. Glyphs, pairs and pages come in any order, and the last of a kind wins. */
#ifndef QN_FONT_BUILDER_H
#define QN_FONT_BUILDER_H

#include "base/buffer.h"
#include "font/bitmap/bitmap.h"

typedef struct qn_builder_page {
    char *name;
    qn_texture *texture;
    bool borrowed; /* as in qn_font_page */
} qn_builder_page;

/* Start one as {.context = context}, and set `facts` directly. Where they give no line height it is
 * that of the glyphs, and where they give no size it is the line height. */
typedef struct qn_font_builder {
    qn_context *context;
    qn_font_facts facts;
    qn_font_format format;
    const char *source; /* the file to name in warnings, or NULL */
    char *face;
    QN_ARRAY(uint32_t) codes; /* one for each glyph */
    QN_ARRAY(qn_glyph_record) glyphs;
    QN_ARRAY(qn_pair_record) pairs;
    QN_ARRAY(qn_builder_page) pages;
} qn_font_builder;

/* The nearest step. What is too large, or no number, stays past QN_MAX_FONT_STEPS and so is refused. */
int32_t qn_pixels_to_steps(double pixels);

bool qn_builder_set_face(qn_font_builder *builder, const char *face, size_t length, qn_error *error);
/* Rounds the rectangle to half texels, and the rest to steps. */
bool qn_builder_add_glyph(qn_font_builder *builder, const qn_glyph *glyph, qn_error *error);
bool qn_builder_add_pair(qn_font_builder *builder, uint32_t first, uint32_t second, int32_t steps,
                         qn_error *error);
/* Each makes room for `count` more, for a reader that writes its records directly. */
bool qn_builder_reserve_glyphs(qn_font_builder *builder, size_t count, qn_error *error);
bool qn_builder_reserve_pairs(qn_font_builder *builder, size_t count, qn_error *error);

/* Pages that are skipped exist too, with no name and no texture. */
bool qn_builder_name_page(qn_font_builder *builder, uint32_t page, const char *name, size_t length,
                          qn_error *error);
/* Retains `texture`, such as a sprite sheet, and uses it in place. Saving takes only the glyphs from it. */
bool qn_builder_set_texture(qn_font_builder *builder, uint32_t page, qn_texture *texture, qn_error *error);
/* Takes over the pixels of `image`, even on failure. Set the field in `facts` first. */
bool qn_builder_set_image(qn_font_builder *builder, uint32_t page, qn_image *image, qn_filter filter,
                          qn_error *error);

/* Makes the font, and frees the builder whether or not that works. */
qn_font *qn_builder_finish(qn_font_builder *builder, qn_error *error);
/* Harmless after qn_builder_finish. */
void qn_builder_free(qn_font_builder *builder);

/* A page's texture, which takes over the pixels of `image` even on failure. Colour is premultiplied;
 * distances are left as they are. */
qn_texture *qn_page_texture(qn_context *context, const qn_font_facts *facts, qn_image *image,
                            qn_filter filter, qn_error *error);
/* ALPHA if the alpha of these pixels says all: they are premultiplied white, or a plain distance field. */
qn_pixel_format qn_least_page_format(const qn_texture_info *page);

/* So that saving a new font as font.fnt does not write its page over the artist's font_0.png. It takes over
 * `names`, each of which ends with a NUL. Returns `font`, or releases it and fails. */
qn_font *qn_font_remember_images(qn_font *font, qn_buffer *names, qn_error *error);

#endif
