/* Finding what markup names. `assets` may be NULL. */
#ifndef QN_TEXT_ASSETS_H
#define QN_TEXT_ASSETS_H

#include <quoin/markup.h>

typedef struct qn_markup_image {
    qn_texture *texture;
    qn_pixel_rect part;
} qn_markup_image;

qn_font *qn_markup_find_font(const qn_markup_assets *assets, const char *name, size_t length);
const qn_markup_image *qn_markup_find_image(const qn_markup_assets *assets, const char *name, size_t length);

#endif
