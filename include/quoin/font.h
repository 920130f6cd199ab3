/* Fonts: immutable, counted, and readable from any thread. */
#ifndef QUOIN_FONT_H
#define QUOIN_FONT_H

#include <quoin/texture.h>

typedef struct qn_font qn_font;

typedef struct qn_font_options {
    bool metrics_only;    /* read no page images: the font measures but does not draw */
    qn_filter filter;     /* of its textures */
    const char *encoding; /* of a descriptor with no byte-order mark; NULL means UTF-8 */
} qn_font_options;

/* Opens a font of any format, told by its content. A .qfont is mapped and used in place. */
QN_API qn_font *qn_font_open(qn_context *context, const char *name, const qn_font_options *options,
                             qn_error *error);
/* The same from memory. `name` goes into errors, and page images are looked for beside it. */
QN_API qn_font *qn_font_from_blob(qn_context *context, qn_blob *source, const char *name,
                                  const qn_font_options *options, qn_error *error);
/* A font that takes each character from the first of `fonts` to have it, on the first one's lines. */
QN_API qn_font *qn_font_chain(qn_context *context, qn_font *const *fonts, size_t count, qn_error *error);
QN_API qn_font *qn_font_retain(qn_font *font);
QN_API void qn_font_release(qn_font *font);

/* ---- What a bitmap font holds, in its own pixels ---- */

/* The code of the picture that a font shows for characters that it lacks. */
#define QN_FALLBACK_CODE UINT32_MAX

typedef struct qn_glyph {
    uint32_t code;
    qn_rect rect;    /* in its page */
    qn_point offset; /* from the pen and the top of the line */
    float advance;
    uint32_t page;
} qn_glyph;

/* False if the font lacks `code`. Takes constant time, as does qn_font_kerning. */
QN_API bool qn_font_glyph(const qn_font *font, uint32_t code, qn_glyph *glyph);
QN_API float qn_font_kerning(const qn_font *font, uint32_t first, uint32_t second);

#endif
