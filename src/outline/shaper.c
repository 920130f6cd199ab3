#include "outline/shaper.h"

#include "base/error.h"
#include "outline/face.h"
#include "outline/lookups.h"

#define FRACTION_SLASH 0x2044

enum {
    FRACTION_FEATURES = 3,
    LIGATURE_FEATURES = 2
};

static const hb_feature_t features_off[FRACTION_FEATURES + LIGATURE_FEATURES] = {
    QN_WITHOUT('f', 'r', 'a', 'c'), QN_WITHOUT('n', 'u', 'm', 'r'), QN_WITHOUT('d', 'n', 'o', 'm'),
    QN_WITHOUT('l', 'i', 'g', 'a'), QN_WITHOUT('c', 'l', 'i', 'g'),
};

void qn_shaper_free(qn_context *context, qn_shaper *shaper) {
    for (size_t i = 0; i < shaper->indexes.count; i++)
        qn_lookup_index_destroy(context, shaper->indexes.items[i]);
    qn_array_free(context, &shaper->indexes);
    qn_array_free(context, &shaper->glyphs);
    hb_buffer_destroy(shaper->buffer);
}

/* Nothing is guessed, since HarfBuzz would take the language from the process's locale. */
static hb_segment_properties_t properties_of(const qn_shape_request *request) {
    return (hb_segment_properties_t){
        .direction = request->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR,
        .script = (hb_script_t)request->script,
        .language = hb_language_from_string(request->language, -1),
    };
}

bool qn_face_shape(void *user, void *worker, const qn_shape_request *request, const qn_shaped_glyph **glyphs,
                   size_t *count, qn_error *error) {
    const qn_face *face = user;
    qn_shaper *shaper = &((qn_face_worker *)worker)->shaper;
    hb_buffer_t *buffer = shaper->buffer = shaper->buffer ? shaper->buffer : hb_buffer_create();
    hb_segment_properties_t properties = properties_of(request);
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_segment_properties(buffer, &properties);
    hb_buffer_add_utf8(buffer, request->text, (int)request->length, (unsigned)request->start,
                       (int)request->count);
    hb_shape(face->harfbuzz, buffer, features_off + FRACTION_FEATURES,
             request->spaced ? LIGATURE_FEATURES : 0);
    if (!hb_buffer_allocation_successful(buffer)) {
        hb_buffer_destroy(buffer);
        shaper->buffer = NULL;
        return qn_fail(error, QN_ERROR_MEMORY, "out of memory, or the font's shaping rules run away");
    }
    unsigned length;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &length);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!qn_array_reserve(face->context, &shaper->glyphs, length, error))
        return false;
    for (unsigned i = 0; i < length; i++)
        shaper->glyphs.items[i] = (qn_shaped_glyph){
            .glyph = infos[i].codepoint,
            .cluster = infos[i].cluster,
            .advance = (float)places[i].x_advance,
            .offset = {(float)places[i].x_offset, -(float)places[i].y_offset},
            .unsafe_to_break = hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK,
        };
    *glyphs = shaper->glyphs.items;
    *count = length;
    return true;
}

uint32_t qn_face_script(void *user, uint32_t code) {
    (void)user;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN)
        return 0;
    /* To OpenType the two kana are one script. */
    return script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script;
}

/* For these HarfBuzz only applies the font's lookups; for others it also joins and reorders. */
static bool is_simple_script(uint32_t script) {
    static const hb_script_t simple[] = {
        HB_SCRIPT_INVALID,  HB_SCRIPT_LATIN, HB_SCRIPT_GREEK,    HB_SCRIPT_CYRILLIC, HB_SCRIPT_ARMENIAN,
        HB_SCRIPT_GEORGIAN, HB_SCRIPT_HAN,   HB_SCRIPT_HIRAGANA, HB_SCRIPT_BOPOMOFO, HB_SCRIPT_HANGUL,
    };
    for (size_t i = 0; i < QN_COUNT(simple); i++)
        if (script == (uint32_t)simple[i])
            return true;
    return false;
}

static bool is_mark(uint32_t code) {
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

static qn_lookup_index *find_index(const qn_face *face, qn_shaper *shaper, const qn_shape_request *request,
                                   qn_error *error) {
    /* Fractions are made only around a fraction slash, which is complex, so their lookups can be left out. */
    qn_plan_key key = {properties_of(request), features_off,
                       FRACTION_FEATURES + (request->spaced ? LIGATURE_FEATURES : 0)};
    for (size_t i = 0; i < shaper->indexes.count; i++)
        if (qn_lookup_index_has_key(shaper->indexes.items[i], &key))
            return shaper->indexes.items[i];
    if (!qn_array_reserve(face->context, &shaper->indexes, shaper->indexes.count + 1, error))
        return NULL;
    qn_lookup_index *index = qn_lookup_index_create(face->context, face->harfbuzz, &key, error);
    if (index)
        shaper->indexes.items[shaper->indexes.count++] = index;
    return index;
}

bool qn_face_ties(void *user, void *worker, const qn_shape_request *request, uint32_t code,
                  qn_shape_ties *ties, qn_error *error) {
    const qn_face *face = user;
    hb_codepoint_t glyph;
    *ties = (qn_shape_ties){.complex = true};
    if (!is_simple_script(request->script) || is_mark(code) || code == FRACTION_SLASH ||
        !hb_font_get_nominal_glyph(face->harfbuzz, code, &glyph))
        return true;
    qn_lookup_index *index = find_index(face, &((qn_face_worker *)worker)->shaper, request, error);
    if (index)
        *ties = qn_lookup_index_ties(index, glyph);
    return index != NULL;
}
