/* Text as an image, for engines that only want a texture. Each call lays its text out in `layout`, as
 * qn_layout_text does. The glyphs come from the atlas, so a label with no new ones is only blended. */
#ifndef QUOIN_TEXT_IMAGE_H
#define QUOIN_TEXT_IMAGE_H

#include <quoin/text.h>

typedef struct qn_text_image_options {
    float scale;         /* pixels to a point; 0 means the context's */
    bool straight_alpha; /* otherwise it is premultiplied */
} qn_text_image_options;

/* The image's pixels, counted from the top left of the text's box. They cover the box, and all ink and
 * effects that reach past it, so `frame->x` and `frame->y` are 0 or less. It is never empty. */
QN_API bool qn_text_image_measure(qn_layout *layout, const qn_text_style *style, const char *text,
                                  size_t length, const qn_text_image_options *options, qn_pixel_rect *frame,
                                  qn_error *error);
/* Makes the RGBA image; free it with qn_image_free. `frame` may be NULL. */
QN_API bool qn_text_image_render(qn_layout *layout, const qn_text_style *style, const char *text,
                                 size_t length, const qn_text_image_options *options, qn_image *image,
                                 qn_pixel_rect *frame, qn_error *error);

#endif
