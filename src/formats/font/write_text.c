/* BMFont text, XML and JSON are three spellings of the same records, so one writer makes all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/font/write.h"

typedef struct writer {
    qn_buffer *out;
    qn_font_format format;
    const char *line_end;
    bool in_list, follows; /* JSON: whether records are nameless, and whether a comma is due */
} writer;

static void put(writer *to, const char *text) {
    qn_buffer_append_text(to->out, text);
}

static const char *spelling(const writer *to, const char *text, const char *xml, const char *json) {
    return to->format == QN_FORMAT_BMFONT_XML ? xml : to->format == QN_FORMAT_BMFONT_JSON ? json : text;
}

static void put_digits(writer *to, uint32_t value, int least) {
    char digits[10], *at = digits + sizeof digits;
    for (; value || least > 0; value /= 10, least--)
        *--at = (char)('0' + value % 10);
    qn_buffer_append(to->out, at, (size_t)(digits + sizeof digits - at));
}

/* With the fewest decimals that read back as the same step. Three are always enough. */
static void put_steps(writer *to, int64_t steps) {
    if (steps < 0)
        put(to, "-");
    put_digits(to, (uint32_t)(llabs(steps) / QN_POSITION_STEPS), 1);
    uint32_t fraction = (uint32_t)(llabs(steps) % QN_POSITION_STEPS), unit = 10;
    for (int places = 1; fraction; places++, unit *= 10) {
        uint32_t decimals = (fraction * unit + QN_POSITION_STEPS / 2) / QN_POSITION_STEPS;
        if ((decimals * QN_POSITION_STEPS + unit / 2) / unit == fraction) {
            put(to, ".");
            put_digits(to, decimals, places);
            break;
        }
    }
}

/* Text has no escapes, and XML no control characters, so those get a likeness. */
static const char *escape(const writer *to, uint32_t code, char spare[8]) {
    if (code == '"')
        return spelling(to, "'", "&quot;", "\\\"");
    if (code == '\\')
        return spelling(to, "\\", "\\", "\\\\");
    if (code < ' ' && to->format == QN_FORMAT_BMFONT_JSON) {
        snprintf(spare, 8, "\\u%04X", (unsigned)code);
        return spare;
    }
    if (code < ' ' || code == 0xFFFE || code == 0xFFFF)
        return " ";
    if (to->format == QN_FORMAT_BMFONT_XML && (code == '&' || code == '<' || code == '>'))
        return code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;";
    spare[qn_utf8_encode(code, spare)] = 0;
    return spare;
}

static void put_quoted(writer *to, const char *text) {
    put(to, "\"");
    for (const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text); at < end;) {
        qn_decoded decoded = qn_utf8_decode(at, end);
        char spare[8];
        /* The text form has no encoding, so a name in a legacy one stays as it was. */
        if (decoded.code == QN_REPLACEMENT_CODE && to->format == QN_FORMAT_BMFONT_TEXT)
            qn_buffer_append(to->out, at, decoded.size);
        else
            put(to, escape(to, decoded.code, spare));
        at += decoded.size;
    }
    put(to, "\"");
}

static void put_key(writer *to, const char *key) {
    put(to, spelling(to, " ", " ", to->follows ? ", \"" : "\""));
    put(to, key);
    put(to, spelling(to, "=", "=", "\": "));
    to->follows = true;
}

static void put_length(writer *to, const char *key, int64_t steps) {
    put_key(to, key);
    put(to, spelling(to, "", "\"", ""));
    put_steps(to, steps);
    put(to, spelling(to, "", "\"", ""));
}

static void put_whole(writer *to, const char *key, int32_t value) {
    put_length(to, key, (int64_t)value * QN_POSITION_STEPS);
}

static void put_string(writer *to, const char *key, const char *text) {
    put_key(to, key);
    put_quoted(to, text);
}

static void put_wholes(writer *to, const char *key, const int16_t *values, size_t count) {
    put_key(to, key);
    put(to, spelling(to, "", "\"", "["));
    for (size_t i = 0; i < count; i++) {
        put(to, i ? "," : "");
        put_steps(to, (int64_t)values[i] * QN_POSITION_STEPS);
    }
    put(to, spelling(to, "", "\"", "]"));
}

static void begin_line(writer *to) {
    put(to, spelling(to, "", "", to->follows ? ",\n" : "\n"));
    put(to, to->in_list ? spelling(to, "", "    ", "    ") : spelling(to, "", "  ", "  "));
    to->follows = false;
}

static void put_tag(writer *to, const char *tag) {
    put(to, spelling(to, "", "<", "\""));
    put(to, tag);
    put(to, spelling(to, "", "", "\": "));
}

static void begin_record(writer *to, const char *tag) {
    begin_line(to);
    if (to->format != QN_FORMAT_BMFONT_JSON || !to->in_list)
        put_tag(to, tag);
    put(to, spelling(to, "", "", "{"));
}

static void end_record(writer *to) {
    put(to, spelling(to, to->line_end, "/>\n", "}"));
}

static void begin_list(writer *to, const char *tag, size_t count) {
    begin_line(to);
    put_tag(to, tag);
    if (to->format != QN_FORMAT_BMFONT_JSON)
        put_whole(to, "count", (int32_t)count);
    put(to, spelling(to, to->line_end, ">\n", "["));
    to->in_list = true;
    to->follows = false;
}

static void end_list(writer *to, const char *xml_end) {
    put(to, spelling(to, "", xml_end, "\n  ]"));
    to->in_list = false;
    to->follows = true;
}

static void put_info(writer *to, const qn_font_builder *font) {
    const qn_font_facts *facts = &font->facts;
    begin_record(to, "info");
    put_string(to, "face", font->face);
    put_length(to, "size", facts->size);
    put_whole(to, "bold", !!(facts->style & QN_STYLE_BOLD));
    put_whole(to, "italic", !!(facts->style & QN_STYLE_ITALIC));
    put_string(to, "charset", "");
    put_whole(to, "unicode", 1);
    put_whole(to, "stretchH", facts->stretch);
    put_whole(to, "smooth", !!(facts->style & QN_STYLE_SMOOTH));
    put_whole(to, "aa", facts->supersampling);
    put_wholes(to, "padding", facts->padding, QN_COUNT(facts->padding));
    put_wholes(to, "spacing", facts->spacing, QN_COUNT(facts->spacing));
    put_whole(to, "outline", facts->outline);
    end_record(to);
}

static void put_common(writer *to, const qn_font_builder *font) {
    const qn_font_facts *facts = &font->facts;
    begin_record(to, "common");
    put_length(to, "lineHeight", facts->line_height);
    put_length(to, "base", facts->base);
    put_whole(to, "scaleW", facts->page_width);
    put_whole(to, "scaleH", facts->page_height);
    put_whole(to, "pages", (int32_t)font->pages.count);
    put_whole(to, "packed", facts->packed);
    put_whole(to, "alphaChnl", facts->contents[3]);
    put_whole(to, "redChnl", facts->contents[0]);
    put_whole(to, "greenChnl", facts->contents[1]);
    put_whole(to, "blueChnl", facts->contents[2]);
    end_record(to);
}

static void put_pages(writer *to, const qn_font_builder *font) {
    put(to, spelling(to, "", "  <pages>\n", ",\n  \"pages\": ["));
    to->in_list = true;
    to->follows = false;
    for (size_t i = 0; i < font->pages.count; i++) {
        if (to->format == QN_FORMAT_BMFONT_JSON) {
            begin_line(to);
            put_quoted(to, font->pages.items[i].name);
            to->follows = true;
        } else {
            begin_record(to, "page");
            put_whole(to, "id", (int32_t)i);
            put_string(to, "file", font->pages.items[i].name);
            end_record(to);
        }
    }
    end_list(to, "  </pages>\n");
}

static void put_glyph(writer *to, uint32_t code, const qn_glyph_record *glyph) {
    const int64_t half_texel = QN_POSITION_STEPS / QN_TEXEL_STEPS;
    begin_record(to, "char");
    put_whole(to, "id", (int32_t)code);
    put_length(to, "x", glyph->quad.u * half_texel);
    put_length(to, "y", glyph->quad.v * half_texel);
    put_length(to, "width", glyph->quad.width * half_texel);
    put_length(to, "height", glyph->quad.height * half_texel);
    put_length(to, "xoffset", glyph->quad.x);
    put_length(to, "yoffset", glyph->quad.y);
    put_length(to, "xadvance", glyph->advance);
    put_whole(to, "page", glyph->texture);
    put_whole(to, "chnl", glyph->channels);
    end_record(to);
}

static void put_pairs(writer *to, const qn_font_builder *font) {
    begin_list(to, "kernings", font->pairs.count);
    for (size_t i = 0; i < font->pairs.count; i++) {
        begin_record(to, "kerning");
        put_whole(to, "first", (int32_t)font->pairs.items[i].first);
        put_whole(to, "second", (int32_t)font->pairs.items[i].second);
        put_length(to, "amount", font->pairs.items[i].amount);
        end_record(to);
    }
    end_list(to, "  </kernings>\n");
}

static void put_header(writer *to, const qn_font_builder *font) {
    put_info(to, font);
    put_common(to, font);
    put_pages(to, font);
    if (font->facts.field) {
        begin_record(to, "distanceField");
        put_key(to, "fieldType");
        /* Readers of the text form expect a bare word here. */
        put(to, spelling(to, "", "\"", "\""));
        put(to, font->facts.field == QN_FIELD_MSDF ? "msdf" : "sdf");
        put(to, spelling(to, "", "\"", "\""));
        put_length(to, "distanceRange", font->facts.field_range);
        end_record(to);
    }
    begin_list(to, "chars", font->glyphs.count);
}

void qn_write_bmfont_header(qn_buffer *out, const qn_font_builder *font, const char *line_end) {
    put_header(&(writer){out, QN_FORMAT_BMFONT_TEXT, .line_end = line_end}, font);
}

void qn_write_bmfont_text(qn_buffer *out, const qn_font_builder *font, qn_font_format text_xml_or_json) {
    writer to = {out, text_xml_or_json, .line_end = "\n"};
    put(&to, spelling(&to, "", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<font>\n", "{"));
    put_header(&to, font);
    for (size_t i = 0; i < font->glyphs.count; i++)
        put_glyph(&to, font->codes.items[i], &font->glyphs.items[i]);
    end_list(&to, "  </chars>\n");
    if (font->pairs.count || to.format == QN_FORMAT_BMFONT_JSON)
        put_pairs(&to, font);
    put(&to, spelling(&to, "", "</font>\n", "\n}\n"));
}
