#include "label/tape.h"

#include <math.h>

#include "base/geometry.h"
#include "base/simd.h"
#include "base/utf8.h"
#include "text/style.h"

/* Like printable ASCII, each of these is a cluster by itself, runs left to right and ends no line. */
enum {
    FIRST_HANZI = 0x4E00,
    LAST_HANZI = 0x9FFF,
};

static bool has_ink(const qn_glyph_record *glyph) {
    return (glyph->quad.width != 0) & (glyph->quad.height != 0);
}

static const qn_glyph_record *usable_glyph(const qn_tape_glyphs *glyphs, uint32_t code) {
    const qn_glyph_record *glyph = qn_bitmap_glyph(glyphs->font, code);
    return glyph && (!has_ink(glyph) || qn_bitmap_texture(glyphs->font, glyph) == glyphs->texture) ? glyph
                                                                                                   : NULL;
}

float qn_bitmap_texel(const qn_text_style *style) {
    const qn_bitmap_font *font = qn_font_as_bitmap(qn_font_member(style->font, 0));
    return !font ? 0 : style->size > 0 ? style->size / qn_steps_to_pixels(font->facts.size) : 1;
}

qn_tape_style qn_tape_style_of(const qn_text_style *style) {
    /* Naming what a tape can do keeps any other part of a style on the layout's path. */
    qn_text_style simple = {
        .font = style->font,
        .size = style->size,
        .align = style->align,
        .valign = style->valign,
        .no_wrap = style->no_wrap,
        .letter_spacing = style->letter_spacing,
        .line_spacing = style->line_spacing,
        .tab_width = style->tab_width,
        .color = style->color,
        .blend = style->blend,
    };
    const qn_bitmap_font *font = qn_font_as_bitmap(qn_font_member(style->font, 0));
    if (!font || !qn_text_style_equal(style, &simple))
        return (qn_tape_style){0};
    const qn_glyph_record *one = qn_bitmap_glyph(font, '1');
    qn_texture *texture = one ? qn_bitmap_texture(font, one) : NULL;
    float scale = qn_bitmap_texel(style);
    float spacing = style->letter_spacing / scale * QN_POSITION_STEPS;
    if (!texture || !(fabsf(spacing) <= QN_MAX_FONT_STEPS))
        return (qn_tape_style){0};
    return (qn_tape_style){font,
                           texture,
                           scale,
                           font->facts.line_height,
                           (int32_t)lrintf(spacing),
                           qn_color_premultiply(qn_style_color(style))};
}

qn_tape_glyphs qn_tape_glyphs_of(const qn_tape_style *style) {
    qn_tape_glyphs glyphs = {style->font, style->texture, .letter_spacing = style->letter_spacing};
    for (uint32_t code = ' '; code <= '~'; code++)
        glyphs.ascii[code] = usable_glyph(&glyphs, code);
    return glyphs;
}

int32_t qn_tape_gap(const qn_tape_glyphs *glyphs, uint32_t first, uint32_t second) {
    return (int32_t)((uint32_t)qn_bitmap_kerning(glyphs->font, first, second) +
                     (uint32_t)glyphs->letter_spacing);
}

uint32_t qn_tape_lay(const qn_tape_glyphs *glyphs, const char *text, size_t length,
                     qn_instance *restrict instances, int32_t *width) {
    if (length && text[length - 1] == ' ')
        return QN_NOT_A_TAPE;
    const uint8_t *at = (const uint8_t *)text;
    const uint8_t *end = at + length;
    uint32_t spacing = (uint32_t)glyphs->letter_spacing;
    uint32_t count = 0;
    uint32_t pen = 0;
    uint32_t kerning_code = 0; /* the character before, if it starts any pair */
    while (at < end) {
        uint32_t code = *at;
        const qn_glyph_record *glyph;
        if (QN_LIKELY(code < QN_COUNT(glyphs->ascii))) {
            glyph = glyphs->ascii[code];
            at++;
        } else {
            qn_decoded next = qn_utf8_decode(at, end);
            code = next.code;
            glyph = code >= FIRST_HANZI && code <= LAST_HANZI ? usable_glyph(glyphs, code) : NULL;
            at += next.size;
        }
        if (QN_UNLIKELY(!glyph))
            return QN_NOT_A_TAPE;
        if (QN_UNLIKELY(kerning_code) && glyph->flags & QN_GLYPH_ENDS_PAIR)
            pen += (uint32_t)qn_bitmap_kerning(glyphs->font, kerning_code, code);
        qn_store16(&instances[count], (qn_u8x16)((qn_u32x4)qn_load16(&glyph->quad) + (qn_u32x4){pen}));
        count += has_ink(glyph);
        pen += (uint32_t)glyph->advance + spacing;
        kerning_code = glyph->flags & QN_GLYPH_STARTS_PAIR ? code : 0;
    }
    *width = length ? (int32_t)(pen - spacing) : 0;
    return count;
}
