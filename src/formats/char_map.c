#include "formats/char_map.h"

#include "base/error.h"
#include "base/utf8.h"
#include "font/bitmap/builder.h"
#include "formats/plist.h"
#include "store/companion.h"

static bool read_cells(const json_t *root, qn_strip *strip, qn_error *error) {
    static const char *const keys[] = {"itemWidth", "itemHeight", "firstChar"};
    if (json_object_get(root, "frames"))
        return qn_fail(error, QN_ERROR_FORMAT,
                       "this is a sprite sheet: make a font from its frames with quoin bake --sheet");
    double values[3];
    for (int i = 0; i < 3; i++) {
        values[i] = qn_plist_number(root, keys[i], -1);
        if (values[i] < (i < 2) || values[i] > QN_LAST_CODE)
            return qn_fail(error, QN_ERROR_FORMAT, "not a char map: it has no usable '%s'", keys[i]);
    }
    strip->cell = (qn_size){(float)values[0], (float)values[1]};
    strip->first_code = (uint32_t)values[2];
    return true;
}

/* The texture that is shared by name is linear, so any other filter needs one of its own. */
static qn_texture *load_texture(qn_context *context, const char *name, qn_filter filter, qn_error *error) {
    qn_image image;
    if (filter == QN_FILTER_LINEAR)
        return qn_texture_open(context, name, error);
    return qn_image_load(context, name, &image, error)
               ? qn_page_texture(context, &(qn_font_facts){0}, &image, filter, error)
               : NULL;
}

qn_font *qn_char_map_import(qn_context *context, qn_blob *source, const char *name,
                            const qn_art_options *options, qn_error *error) {
    json_t *root = qn_plist_read(context, source, error);
    qn_strip strip = {0};
    qn_name image;
    if (root && read_cells(root, &strip, error) &&
        qn_find_image_beside(context, name, json_string_value(json_object_get(root, "textureFilename")),
                             &image, error))
        strip.texture =
            load_texture(context, image.text, options ? options->filter : QN_FILTER_LINEAR, error);
    json_decref(root);
    qn_font *font = strip.texture ? qn_font_from_strip(context, &strip, options, error) : NULL;
    qn_texture_release(strip.texture);
    if (font)
        ((qn_bitmap_font *)font)->format = QN_FORMAT_CHAR_MAP;
    return font;
}

qn_font *qn_font_from_char_map(qn_context *context, const char *name, const qn_art_options *options,
                               qn_error *error) {
    if (!qn_given(context, error) || !qn_given(name, error))
        return NULL;
    qn_blob *source = qn_store_read(context, name, error);
    qn_font *font = source ? qn_char_map_import(context, source, name, options, error) : NULL;
    qn_blob_release(source);
    if (!font)
        qn_error_blame(error, name);
    return font;
}
