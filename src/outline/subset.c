#include <hb-ot.h>
#include <hb-subset.h>
#include <quoin/bake.h>

#include "base/error.h"
#include "base/file.h"
#include "outline/face.h"
#include "outline/table.h"

#define KERN HB_TAG('k', 'e', 'r', 'n') /* both a table and a feature */

static bool kerns_by_old_table(hb_face_t *face) {
    hb_tag_t feature;
    for (unsigned i = 0, one = 1;
         i < hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GPOS, i, &one, &feature); i++)
        if (feature == KERN)
            return false;
    return qn_has_table(face, KERN);
}

static bool describe_subset(const qn_face *face, const qn_charset *characters, hb_subset_input_t *input,
                            qn_error *error) {
    bool found = false;
    for (uint32_t code = 0; (code = qn_charset_next(characters, code));) {
        hb_codepoint_t glyph;
        hb_set_add(hb_subset_input_unicode_set(input), code);
        found |= hb_font_get_nominal_glyph(face->harfbuzz, code, &glyph);
    }
    unsigned flags = HB_SUBSET_FLAGS_NOTDEF_OUTLINE | HB_SUBSET_FLAGS_NAME_LEGACY;
    /* HarfBuzz cannot cut that table down, and would drop it. Whole, it needs the glyphs' own numbers. */
    if (kerns_by_old_table(hb_font_get_face(face->harfbuzz))) {
        flags |= HB_SUBSET_FLAGS_RETAIN_GIDS;
        hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), KERN);
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), KERN);
    }
    hb_subset_input_set_flags(input, flags);
    /* Every name is kept, since the licence is one of them. */
    hb_set_add_range(hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID), 0, 255);
    hb_set_add_range(hb_subset_input_set(input, HB_SUBSET_SETS_NAME_LANG_ID), 0, 0xFFFF);
    return found || qn_fail(error, QN_ERROR_NOT_FOUND, "the font has none of the characters");
}

static bool write_subset(const qn_face *face, hb_subset_input_t *input, const char *path, qn_error *error) {
    hb_face_t *subset = hb_subset_or_fail(hb_font_get_face(face->harfbuzz), input);
    hb_blob_t *bytes = subset ? hb_face_reference_blob(subset) : hb_blob_get_empty();
    unsigned size;
    const char *data = hb_blob_get_data(bytes, &size);
    bool written = size ? qn_file_write(face->context, path, data, size, error)
                        : qn_fail(error, QN_ERROR_FORMAT, "HarfBuzz cannot make a subset of this font");
    hb_blob_destroy(bytes);
    hb_face_destroy(subset);
    return written;
}

bool qn_font_save_subset(const qn_font *font, const qn_charset *characters, const char *path,
                         qn_error *error) {
    if (!qn_given(font, error) || !qn_given(characters, error) || !qn_given(path, error))
        return false;
    const qn_face *face = qn_font_as_face(font);
    if (!face)
        return qn_fail(error, QN_ERROR_UNSUPPORTED, "a subset is made from one TrueType or OpenType font");
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    if (!input)
        return qn_fail_memory(error);
    bool saved =
        describe_subset(face, characters, input, error) &&
        (!face->choice.axis_count ||
         qn_fail(error, QN_ERROR_UNSUPPORTED,
                 "a subset keeps all of a variable font's instances: choose one when opening the subset")) &&
        write_subset(face, input, path, error);
    hb_subset_input_destroy(input);
    if (!saved)
        qn_error_blame(error, face->name);
    return saved;
}
