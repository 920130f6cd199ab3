/* Bitmap fonts become .qfont. Their pages stay in the pack too, since a game may use an image twice. */
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "font/qfont.h"
#include "formats/font/bmfont_binary.h"
#include "formats/font/import.h"
#include "formats/pack/packing.h"
#include "store/name.h"

static bool claims_to_be_font(const char *name, const qn_blob *source) {
    return qn_name_has_extension(name, "fnt") ||
           qn_starts_with(source->data, source->size, QN_BMF_MAGIC "\3") ||
           qn_starts_with(source->data, source->size, QN_SXBMFONT_MAGIC);
}

static bool may_be_font(const char *name) {
    static const char *const extensions[] = {"font", "json", "txt", "xml"};
    for (size_t i = 0; i < QN_COUNT(extensions); i++)
        if (qn_name_has_extension(name, extensions[i]))
            return true;
    return false;
}

bool qn_pack_compile_font(qn_packing *packing, const char *name, qn_blob *source, qn_error *error) {
    bool claimed = claims_to_be_font(name, source);
    if ((!claimed && !may_be_font(name)) || qn_starts_with(source->data, source->size, QN_QFONT_MAGIC))
        return true;
    qn_error cause;
    qn_font_options options = {.encoding = packing->options.encoding, .pages_optional = true};
    qn_font *font = qn_import_bitmap_font(packing->context, source, name, &options, qn_read_font_xml,
                                          qn_read_font_json, &cause);
    if (!font && !claimed && cause.kind != QN_ERROR_MEMORY)
        return true;
    qn_blob *compiled = font ? qn_font_compile(font, &cause) : NULL;
    qn_font_release(font);
    bool put = compiled ? qn_packing_put(packing, name, compiled, error)
                        : qn_packing_leave_as_is(packing, name, &cause, error);
    qn_blob_release(compiled);
    return put;
}
