/* msdf-atlas-gen's JSON, which measures in ems from the baseline. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "formats/font/read_json.h"

typedef struct atlas {
    double scale; /* pixels to a unit */
    double rise;  /* pixels upward to a unit */
    double base;
    double height; /* of the image */
    bool from_top;
} atlas;

static bool read_code(const json_t *item, const char *key, uint32_t *code, qn_error *error) {
    const json_t *value = json_object_get(item, key);
    *code = (uint32_t)json_integer_value(value);
    if (json_is_integer(value) && *code == json_integer_value(value))
        return true;
    if (json_object_get(item, "index") || json_object_get(item, "index1"))
        return qn_fail(error, QN_ERROR_UNSUPPORTED,
                       "an atlas of glyph indices cannot be mapped to text: make it from a character set");
    return qn_fail(error, QN_ERROR_FORMAT, "it has no code in \"%s\"", key);
}

static bool read_glyph(qn_font_import *in, const atlas *sheet, const json_t *item, qn_error *error) {
    qn_glyph glyph = {.advance = qn_bounded_float(qn_json_number(item, "advance") * sheet->scale)};
    const json_t *plane = json_object_get(item, "planeBounds"), *box = json_object_get(item, "atlasBounds");
    if (plane && box) {
        double left = qn_json_number(box, "left"), top = qn_json_number(box, "top");
        glyph.rect =
            (qn_rect){qn_bounded_float(left), qn_bounded_float(sheet->from_top ? top : sheet->height - top),
                      qn_bounded_float(qn_json_number(box, "right") - left),
                      qn_bounded_float(fabs(top - qn_json_number(box, "bottom")))};
        glyph.offset = (qn_point){qn_bounded_float(qn_json_number(plane, "left") * sheet->scale),
                                  qn_bounded_float(sheet->base - qn_json_number(plane, "top") * sheet->rise)};
    }
    return read_code(item, "unicode", &glyph.code, error) && qn_import_glyph(in, glyph, error);
}

static bool read_pair(qn_font_import *in, const atlas *sheet, const json_t *item, qn_error *error) {
    uint32_t first, second;
    return read_code(item, "unicode1", &first, error) && read_code(item, "unicode2", &second, error) &&
           qn_builder_add_pair(&in->builder, first, second,
                               qn_pixels_to_steps(qn_json_number(item, "advance") * sheet->scale), error);
}

static bool read_field(qn_font_import *in, const json_t *about, qn_error *error) {
    const json_t *type = json_object_get(about, "type");
    double range = qn_json_number(about, "distanceRange");
    if (!qn_import_field(in, json_string_value(type), json_string_length(type), range, error))
        return false;
    if (in->builder.facts.field)
        in->field_shift =
            (int)lround(QN_MIN(QN_MAX(qn_json_number(about, "distanceRangeMiddle") / range, -1), 1) * 255);
    return true;
}

static bool read_metrics(qn_font_import *in, const json_t *about, const json_t *metrics, atlas *sheet,
                         qn_error *error) {
    double size = qn_json_number(about, "size"), em = qn_json_number(metrics, "emSize");
    if (size <= 0 || em < 1e-6)
        return qn_fail(error, QN_ERROR_FORMAT, "the atlas needs a \"size\" and an \"emSize\" above 0");
    const char *origin = json_string_value(json_object_get(about, "yOrigin"));
    sheet->from_top = origin && strcmp(origin, "top") == 0;
    sheet->scale = size / em;
    sheet->rise = sheet->from_top ? -sheet->scale : sheet->scale;
    sheet->base = qn_json_number(metrics, "ascender") * sheet->rise;
    sheet->height = qn_json_number(about, "height");
    qn_font_facts *facts = &in->builder.facts;
    facts->size = qn_pixels_to_steps(size);
    facts->line_height = qn_pixels_to_steps(qn_json_number(metrics, "lineHeight") * sheet->scale);
    facts->base = qn_pixels_to_steps(sheet->base);
    facts->underline_y = qn_pixels_to_steps(-qn_json_number(metrics, "underlineY") * sheet->rise);
    facts->underline_thickness =
        qn_pixels_to_steps(qn_json_number(metrics, "underlineThickness") * sheet->scale);
    facts->page_width = (uint16_t)qn_whole_within(qn_json_number(about, "width"), 0, UINT16_MAX);
    facts->page_height = (uint16_t)qn_whole_within(sheet->height, 0, UINT16_MAX);
    in->has_base = true;
    return true;
}

static const json_t *find_variant(const json_t *variants, const char *face) {
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *variant = json_array_get(variants, i);
        const char *name = json_string_value(json_object_get(variant, "name"));
        char index[24];
        snprintf(index, sizeof index, "%zu", i);
        if (!face || strcmp(face, index) == 0 || (name && strcmp(face, name) == 0))
            return variant;
    }
    return NULL;
}

bool qn_read_msdf_atlas(qn_font_import *in, json_t *root, qn_error *error) {
    in->builder.format = QN_FORMAT_MSDF_ATLAS;
    const json_t *about = json_object_get(root, "atlas"), *variants = json_object_get(root, "variants");
    const json_t *font = variants ? find_variant(variants, in->options->face) : root;
    if (!font)
        return qn_fail(error, QN_ERROR_NOT_FOUND,
                       "the atlas has no variant \"%s\": it has %zu, numbered from 0",
                       in->options->face ? in->options->face : "0", json_array_size(variants));
    atlas sheet;
    if (!read_metrics(in, about, json_object_get(font, "metrics"), &sheet, error) ||
        !read_field(in, about, error))
        return false;
    const json_t *glyphs = json_object_get(font, "glyphs"), *pairs = json_object_get(font, "kerning");
    for (size_t i = 0; i < json_array_size(glyphs); i++)
        if (!read_glyph(in, &sheet, json_array_get(glyphs, i), error))
            return qn_fail_on_item(error, "glyphs", i);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (!read_pair(in, &sheet, json_array_get(pairs, i), error))
            return qn_fail_on_item(error, "kerning", i);
    const char *name = json_string_value(json_object_get(font, "name"));
    return !name || qn_builder_set_face(&in->builder, name, QN_TO_NUL, error);
}
