#include "formats/char_map.h"
#include "formats/font/import.h"

#include "formats/plist.h"
#include "formats/swf/font.h"
#include "outline/face.h"

qn_font *qn_import_font(qn_context *context, qn_blob *source, const char *name,
                        const qn_font_options *options, qn_error *error) {
    if (qn_is_swf(source))
        return qn_swf_import(context, source, name, options, error);
    if (qn_is_plist(source))
        return qn_char_map_import(context, source, name, &(qn_art_options){.filter = options->filter}, error);
    if (qn_is_sfnt(source))
        return qn_face_import(context, source, name, options->face, error);
    return qn_import_bitmap_font(context, source, name, options, qn_read_font_xml, qn_read_font_json, error);
}
