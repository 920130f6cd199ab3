/* BMFont JSON, in its nested and flat forms. */
#include "formats/font/read_json.h"

#include <string.h>

#include "base/error.h"

double qn_json_number(const json_t *object, const char *key) {
    double number = json_number_value(json_object_get(object, key));
    return QN_MIN(QN_MAX(number, -1e10), 1e10);
}

bool qn_fail_on_item(qn_error *error, const char *list, size_t index) {
    return error && error->kind != QN_ERROR_MEMORY &&
           qn_fail(error, error->kind, "item %zu of \"%s\": %s", index + 1, list, error->message);
}

static bool read_record(qn_font_import *in, json_t *object, qn_bmfont_tag tag, qn_error *error) {
    qn_bmfont_record record = {.tag = tag};
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        int key = qn_bmfont_find_key(tag, name, strlen(name));
        if (key < 0)
            continue;
        if (json_is_number(value) || json_is_boolean(value))
            qn_bmfont_set_number(&record, key, json_is_true(value) ? 1 : json_number_value(value));
        else if (json_is_string(value) && !qn_bmfont_set_text(&record, key, json_string_value(value),
                                                              json_string_length(value), error))
            return false;
    }
    return qn_bmfont_take(in, &record, error);
}

static bool read_list(qn_font_import *in, const json_t *root, const char *name, qn_bmfont_tag tag,
                      qn_error *error) {
    const json_t *list = json_object_get(root, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        bool read =
            tag == QN_TAG_PAGE && json_is_string(item)
                ? qn_builder_name_page(&in->builder, (uint32_t)i, json_string_value(item), QN_TO_NUL, error)
                : read_record(in, item, tag, error);
        if (!read)
            return qn_fail_on_item(error, name, i);
    }
    return true;
}

static void read_margins(const json_t *list, int16_t *values, size_t count) {
    for (size_t i = 0; i < count && i < json_array_size(list); i++)
        values[i] =
            (int16_t)qn_whole_within(json_number_value(json_array_get(list, i)), INT16_MIN, INT16_MAX);
}

/* The flat form has a record's values at the top. */
static json_t *find_record(json_t *root, const char *name) {
    json_t *record = json_object_get(root, name);
    return json_is_object(record) ? record : root;
}

static bool read_bmfont(qn_font_import *in, json_t *root, qn_error *error) {
    in->builder.format = QN_FORMAT_BMFONT_JSON;
    in->has_glyph_list = true;
    json_t *info = find_record(root, "info");
    qn_font_facts *facts = &in->builder.facts;
    read_margins(json_object_get(info, "padding"), facts->padding, QN_COUNT(facts->padding));
    read_margins(json_object_get(info, "spacing"), facts->spacing, QN_COUNT(facts->spacing));
    const char *file = json_string_value(json_object_get(root, "file"));
    return read_record(in, info, QN_TAG_INFO, error) &&
           read_record(in, find_record(root, "common"), QN_TAG_COMMON, error) &&
           read_record(in, find_record(root, "distanceField"), QN_TAG_FIELD, error) &&
           (!file || qn_builder_name_page(&in->builder, 0, file, QN_TO_NUL, error)) &&
           read_list(in, root, "pages", QN_TAG_PAGE, error) &&
           read_list(in, root, "chars", QN_TAG_CHAR, error) &&
           read_list(in, root, "kernings", QN_TAG_KERNING, error);
}

bool qn_read_font_json(qn_font_import *in, qn_blob *source, qn_error *error) {
    json_t *root = qn_json_read(in->builder.context, source, in->options->encoding, error);
    if (!root)
        return false;
    bool read;
    if (json_is_array(json_object_get(root, "chars")))
        read = read_bmfont(in, root, error);
    else if (json_object_get(root, "atlas") &&
             (json_object_get(root, "glyphs") || json_object_get(root, "variants")))
        read = qn_read_msdf_atlas(in, root, error);
    else if (json_object_get(root, "file") && json_is_object(json_object_get(root, "frames")))
        read = qn_read_egret_font(in, root, error);
    else
        read = qn_fail(error, QN_ERROR_FORMAT,
                       "is not a font: its JSON has no \"chars\", \"atlas\" or \"file\" and \"frames\"");
    json_decref(root);
    return read;
}
