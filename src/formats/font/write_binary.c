#include <string.h>

#include "formats/font/bmfont_binary.h"
#include "formats/font/write.h"

static int32_t whole(int32_t steps) {
    return steps / QN_POSITION_STEPS;
}

static uint8_t clamp_byte(int32_t value) {
    return (uint8_t)QN_MIN(QN_MAX(value, 0), UINT8_MAX);
}

static void begin_block(qn_buffer *out, uint8_t type, size_t size) {
    qn_buffer_append(out, &(qn_bmf_block){type, (uint32_t)size}, sizeof(qn_bmf_block));
}

static void put_info(qn_buffer *out, const qn_font_builder *font) {
    const qn_font_facts *facts = &font->facts;
    qn_bmf_info info = {
        .size = (int16_t)whole(facts->size),
        .flags = (uint8_t)(QN_BMF_UNICODE | (facts->style & QN_STYLE_SMOOTH ? QN_BMF_SMOOTH : 0) |
                           (facts->style & QN_STYLE_ITALIC ? QN_BMF_ITALIC : 0) |
                           (facts->style & QN_STYLE_BOLD ? QN_BMF_BOLD : 0)),
        .stretch = facts->stretch,
        .supersampling = facts->supersampling,
        .spacing = {clamp_byte(facts->spacing[0]), clamp_byte(facts->spacing[1])},
        .outline = clamp_byte(facts->outline),
    };
    for (size_t i = 0; i < QN_COUNT(info.padding); i++)
        info.padding[i] = clamp_byte(facts->padding[i]);
    size_t face_size = strlen(font->face) + 1;
    begin_block(out, QN_BMF_INFO, sizeof info + face_size);
    qn_buffer_append(out, &info, sizeof info);
    qn_buffer_append(out, font->face, face_size);
}

static void put_common_and_pages(qn_buffer *out, const qn_font_builder *font) {
    const qn_font_facts *facts = &font->facts;
    const uint8_t *contents = facts->contents;
    qn_bmf_common common = {(uint16_t)whole(facts->line_height),
                            (int16_t)whole(facts->base),
                            facts->page_width,
                            facts->page_height,
                            (uint16_t)font->pages.count,
                            facts->packed ? QN_BMF_PACKED : 0,
                            {contents[3], contents[0], contents[1], contents[2]}};
    begin_block(out, QN_BMF_COMMON, sizeof common);
    qn_buffer_append(out, &common, sizeof common);

    size_t names_size = 0;
    for (size_t i = 0; i < font->pages.count; i++)
        names_size += strlen(font->pages.items[i].name) + 1;
    begin_block(out, QN_BMF_PAGES, names_size);
    for (size_t i = 0; i < font->pages.count; i++)
        qn_buffer_append(out, font->pages.items[i].name, strlen(font->pages.items[i].name) + 1);
}

static qn_bmf_char make_char(const qn_font_builder *font, size_t index) {
    const qn_glyph_record *glyph = &font->glyphs.items[index];
    const qn_instance *quad = &glyph->quad;
    return (qn_bmf_char){font->codes.items[index],      quad->u / QN_TEXEL_STEPS,
                         quad->v / QN_TEXEL_STEPS,      quad->width / QN_TEXEL_STEPS,
                         quad->height / QN_TEXEL_STEPS, (int16_t)whole(quad->x),
                         (int16_t)whole(quad->y),       (int16_t)whole(glyph->advance),
                         (uint8_t)glyph->texture,       glyph->channels};
}

void qn_write_bmfont_binary(qn_buffer *out, const qn_font_builder *font) {
    qn_buffer_append_text(out, QN_BMF_MAGIC "\3");
    put_info(out, font);
    put_common_and_pages(out, font);
    begin_block(out, QN_BMF_CHARS, font->glyphs.count * sizeof(qn_bmf_char));
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qn_bmf_char record = make_char(font, i);
        qn_buffer_append(out, &record, sizeof record);
    }
    if (font->pairs.count)
        begin_block(out, QN_BMF_KERNING, font->pairs.count * sizeof(qn_bmf_pair));
    for (size_t i = 0; i < font->pairs.count; i++) {
        const qn_pair_record *pair = &font->pairs.items[i];
        qn_bmf_pair record = {pair->first, pair->second, (int16_t)whole(pair->amount)};
        qn_buffer_append(out, &record, sizeof record);
    }
}

void qn_write_sxbmfont(qn_buffer *out, const qn_font_builder *font) {
    /* The original converter ends lines so, and its loader expects it. */
    static const char line_end[] = "\r\r\n";
    qn_buffer_append_text(out, QN_SXBMFONT_MAGIC);
    qn_buffer_append_text(out, line_end);
    qn_write_bmfont_header(out, font, line_end);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qn_bmf_char c = make_char(font, i);
        qn_sx_char record = {(int32_t)c.id, c.x, c.y, c.width, c.height, c.x_offset, c.y_offset, c.advance};
        qn_buffer_append(out, &record, sizeof record);
    }
}
