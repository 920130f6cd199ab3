/* BMFont XML, and FontBuilder's "Divo" XML. */
#include <string.h>

#include "base/ascii.h"
#include "base/decimal.h"
#include "base/error.h"
#include "formats/font/bmfont.h"
#include "formats/xml.h"

static bool fail_on_line(qn_error *error, uint32_t line) {
    return error && qn_fail_at_line(error, error->kind, line, "%s", error->message);
}

static bool read_record(qn_font_import *in, const qn_xml_element *element, qn_bmfont_tag tag,
                        qn_error *error) {
    qn_bmfont_record record = {.tag = tag};
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const qn_xml_pair *attribute = &element->attributes[i];
        int key = qn_bmfont_find_key(tag, attribute->name, strlen(attribute->name));
        if (key >= 0 && !qn_bmfont_set_text(&record, key, attribute->value, strlen(attribute->value), error))
            return fail_on_line(error, element->line);
    }
    return qn_bmfont_take(in, &record, error) || fail_on_line(error, element->line);
}

static bool read_children(qn_font_import *in, const qn_xml_element *parent, qn_error *error) {
    for (const qn_xml_element *child = parent->first_child; child; child = child->next) {
        qn_bmfont_tag tag = qn_bmfont_find_tag(child->name, strlen(child->name));
        if (tag != QN_TAG_UNKNOWN && !read_record(in, child, tag, error))
            return false;
    }
    return true;
}

static bool read_bmfont(qn_font_import *in, const qn_xml_element *root, qn_error *error) {
    in->builder.format = QN_FORMAT_BMFONT_XML;
    if (!read_children(in, root, error))
        return false;
    for (const qn_xml_element *list = root->first_child; list; list = list->next)
        if (!read_children(in, list, error))
            return false;
    /* XML that was cut short does not parse, so a wrong count is only that. */
    in->promised_glyphs = 0;
    return true;
}

static bool read_numbers(const qn_xml_element *element, const char *name, float *values, int count,
                         qn_error *error) {
    const char *at = qn_xml_attribute(element, name), *end = at ? at + strlen(at) : NULL;
    for (int i = 0; i < count; i++) {
        while (at && qn_is_space(*at))
            at++;
        double number;
        if (!at || !(at = qn_parse_decimal(at, end, &number)))
            return qn_fail(error, QN_ERROR_FORMAT, "a %s needs %d number%s in its %s", element->name, count,
                           count > 1 ? "s" : "", name);
        values[i] = (float)number;
    }
    return true;
}

static bool read_character(const qn_xml_element *element, const char *name, uint32_t *code, qn_error *error) {
    const char *text = qn_xml_attribute(element, name);
    return (text && qn_single_character(text, strlen(text), code)) ||
           qn_fail(error, QN_ERROR_FORMAT, "the %s of a %s must be one character", name, element->name);
}

static bool read_divo_char(qn_font_import *in, const qn_xml_element *element, qn_error *error) {
    qn_glyph glyph = {0};
    float rect[4], offset[2];
    if (!read_character(element, "code", &glyph.code, error) ||
        !read_numbers(element, "rect", rect, 4, error) ||
        !read_numbers(element, "offset", offset, 2, error) ||
        !read_numbers(element, "width", &glyph.advance, 1, error))
        return false;
    glyph.rect = (qn_rect){rect[0], rect[1], rect[2], rect[3]};
    glyph.offset = (qn_point){offset[0], offset[1]};
    /* The format has no base, but its space sits on the baseline. */
    if (glyph.code == ' ' && offset[1] > 0) {
        in->builder.facts.base = qn_pixels_to_steps(offset[1] + rect[3]);
        in->has_base = true;
    }
    for (const qn_xml_element *kerning = element->first_child; kerning; kerning = kerning->next) {
        uint32_t second;
        float amount;
        if (strcmp(kerning->name, "Kerning") == 0 &&
            !(read_character(kerning, "id", &second, error) &&
              read_numbers(kerning, "advance", &amount, 1, error) &&
              qn_builder_add_pair(&in->builder, glyph.code, second, qn_pixels_to_steps(amount), error)))
            return false;
    }
    return qn_import_glyph(in, glyph, error);
}

static bool read_divo(qn_font_import *in, const qn_xml_element *root, qn_error *error) {
    qn_font_builder *builder = &in->builder;
    builder->format = QN_FORMAT_FONTBUILDER;
    float size = 0, height = 0;
    read_numbers(root, "size", &size, 1, NULL);
    read_numbers(root, "height", &height, 1, NULL);
    builder->facts.size = qn_pixels_to_steps(size);
    builder->facts.line_height = qn_pixels_to_steps(height);
    const char *family = qn_xml_attribute(root, "family"), *style = qn_xml_attribute(root, "style");
    if (style)
        builder->facts.style = (uint8_t)((strstr(style, "Bold") ? QN_STYLE_BOLD : 0) |
                                         (strstr(style, "Italic") ? QN_STYLE_ITALIC : 0));
    for (const qn_xml_element *child = root->first_child; child; child = child->next)
        if (strcmp(child->name, "Char") == 0 && !read_divo_char(in, child, error))
            return fail_on_line(error, child->line);
    return !family || qn_builder_set_face(builder, family, QN_TO_NUL, error);
}

bool qn_read_font_xml(qn_font_import *in, qn_blob *source, qn_error *error) {
    qn_xml *xml = qn_xml_read(in->builder.context, source, in->options->encoding, error);
    if (!xml)
        return false;
    const qn_xml_element *root = xml->root;
    bool read;
    if (!qn_spells(root->name, strlen(root->name), "font"))
        read = qn_fail_at_line(error, QN_ERROR_FORMAT, root->line,
                               "is not a font: its root element is <%.40s>", root->name);
    else
        read = (qn_xml_child(root, "Char") ? read_divo : read_bmfont)(in, root, error);
    qn_xml_free(xml);
    return read;
}
