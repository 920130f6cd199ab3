#include <quoin/store.h>

#include "base/bytes.h"
#include "base/context.h"
#include "base/error.h"
#include "font/qfont.h"

qn_font *qn_font_from_blob(qn_context *context, qn_blob *source, const char *name,
                           const qn_font_options *options, qn_error *error) {
    static const qn_font_options defaults = {0};
    options = options ? options : &defaults;
    name = name ? name : "";
    qn_font *font = NULL;
    if (qn_starts_with(source->data, source->size, QN_QFONT_MAGIC))
        font = qn_qfont_read(context, source, options, error);
    else if (context->hooks.import_font)
        font = context->hooks.import_font(context, source, name, options, error);
    else
        qn_fail_without_hook(error, import_font, "a font that is not a .qfont");
    if (!font)
        qn_error_blame(error, name);
    return font;
}

qn_font *qn_font_open(qn_context *context, const char *name, const qn_font_options *options,
                      qn_error *error) {
    qn_blob *source = qn_store_read(context, name, error);
    qn_font *font = source ? qn_font_from_blob(context, source, name, options, error) : NULL;
    qn_blob_release(source);
    return font;
}
