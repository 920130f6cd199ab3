/* cocos2d's char map: a property list that cuts an image into cells of consecutive codes. */
#ifndef QN_FORMATS_CHAR_MAP_H
#define QN_FORMATS_CHAR_MAP_H

#include <quoin/art.h>

/* `name` is the property list's, beside which the image is looked for. */
qn_font *qn_char_map_import(qn_context *context, qn_blob *source, const char *name,
                            const qn_art_options *options, qn_error *error);

#endif
