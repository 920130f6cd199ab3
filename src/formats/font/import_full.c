#include "formats/font/import.h"

qn_font *qn_import_font(qn_context *context, qn_blob *source, const char *name,
                        const qn_font_options *options, qn_error *error) {
    return qn_import_bitmap_font(context, source, name, options, qn_read_font_xml, qn_read_font_json, error);
}
