/* Text as an image, for engines that only want a texture. The glyphs come from the atlas, so a label with
 * no new ones is only blended. One thread at a time may use a layout. */
#ifndef QUOIN_TEXT_IMAGE_H
#define QUOIN_TEXT_IMAGE_H

#include <quoin/text.h>

typedef struct qn_text_image_options {
    float scale;         /* pixels to a point; 0 means the context's */
    bool straight_alpha; /* otherwise it is premultiplied */
    qn_color background;
} qn_text_image_options;

/* A frame is an image's pixels, counted from the top left of the text's box. It covers the box, and all ink
 * and effects that reach past it, so its x and y are 0 or less. It is never empty. */

/* These two lay the text out in `layout`, as qn_layout_text does. */
QN_API bool qn_text_image_measure(qn_layout *layout, const qn_text_style *style, const char *text,
                                  size_t length, const qn_text_image_options *options, qn_pixel_rect *frame,
                                  qn_error *error);
/* Makes the RGBA image; free it with qn_image_free. `frame` may be NULL. */
QN_API bool qn_text_image_render(qn_layout *layout, const qn_text_style *style, const char *text,
                                 size_t length, const qn_text_image_options *options, qn_image *image,
                                 qn_pixel_rect *frame, qn_error *error);
/* The same for the last text that was laid out. */
QN_API bool qn_layout_image(qn_layout *layout, const qn_text_image_options *options, qn_image *image,
                            qn_pixel_rect *frame, qn_error *error);

#endif
