/* A bitmap font gets a .qfont beside its descriptor. That and the pages stay, so that either can be patched.
 */
#include <quoin/asset.h>

#include "base/bytes.h"
#include "base/error.h"
#include "font/bitmap/qfont.h"
#include "formats/font/bmfont_binary.h"
#include "formats/font/import.h"
#include "formats/json.h"
#include "formats/pack/packing.h"
#include "store/name.h"

static bool claims_to_be_font(const char *name, const qn_blob *source) {
    return qn_name_has_extension(name, "fnt") ||
           qn_starts_with(source->data, source->size, QN_BMF_MAGIC "\3") ||
           qn_starts_with(source->data, source->size, QN_SXBMFONT_MAGIC);
}

static bool may_be_font(const char *name) {
    static const char *const extensions[] = {"font", "json", "plist", "txt", "xml"};
    for (size_t i = 0; i < QN_COUNT(extensions); i++)
        if (qn_name_has_extension(name, extensions[i]))
            return true;
    return false;
}

static bool has_variants(qn_packing *packing, qn_blob *source, const char *encoding) {
    json_t *root = qn_json_read(packing->context, source, encoding, NULL);
    bool several = !root || json_array_size(json_object_get(root, "variants")) > 1;
    json_decref(root);
    return several;
}

static bool put_font(qn_packing *packing, const char *name, const qn_font *font, qn_blob *compiled,
                     qn_error *error) {
    const qn_bitmap_font *bitmap = qn_font_as_bitmap(font);
    qn_ingredients made_from = {0};
    for (uint32_t i = 0; i < bitmap->page_count; i++)
        qn_packing_add_ingredient(packing, name, bitmap->pages[i].source, &made_from);
    return qn_packing_put_beside(packing, name, compiled, &made_from, error);
}

bool qn_pack_compile_font(qn_packing *packing, const char *name, qn_blob *source, qn_error *error) {
    bool claimed = claims_to_be_font(name, source);
    if ((!claimed && !may_be_font(name)) || qn_starts_with(source->data, source->size, QN_QFONT_MAGIC))
        return true;
    qn_error cause;
    qn_font_options options = {.encoding = packing->options.encoding, .metrics_only = true};
    if (packing->options.choose_encoding &&
        (claimed || qn_identify(packing->context, source, name) == QN_ASSET_FONT))
        options.encoding = packing->options.choose_encoding(packing->options.user, name, source);
    qn_font *font = qn_import_font(packing->context, source, name, &options, &cause);
    qn_font_format format = font ? qn_font_get_info(font).format : QN_FORMAT_QFONT;
    /* Only its name tells an Egret font from an Egret sprite sheet. */
    bool is_other = !claimed && (font ? format == QN_FORMAT_EGRET : cause.kind != QN_ERROR_MEMORY);
    qn_font_release(font);
    if (is_other)
        return true;
    if (format == QN_FORMAT_MSDF_ATLAS && has_variants(packing, source, options.encoding)) {
        qn_fail(&cause, QN_ERROR_UNSUPPORTED, "it has several variants, and a compiled font holds one");
        return qn_packing_leave_as_is(packing, name, &cause, error);
    }

    options.metrics_only = false;
    font = qn_import_font(packing->context, source, name, &options, &cause);
    qn_blob *compiled = font ? qn_font_compile(font, &cause) : NULL;
    bool put = compiled ? put_font(packing, name, font, compiled, error)
                        : qn_packing_leave_as_is(packing, name, &cause, error);
    qn_blob_release(compiled);
    qn_font_release(font);
    return put;
}
