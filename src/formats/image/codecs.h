/* One decoder for each image format. Each fills `image` from qn_image_create, which refuses a size past
 * the limit before it allocates, and leaves freeing it on failure to qn_decode_image. */
#ifndef QN_FORMATS_IMAGE_CODECS_H
#define QN_FORMATS_IMAGE_CODECS_H

#include <quoin/image.h>

typedef bool qn_image_decoder(qn_context *context, const qn_blob *source, qn_image *image, qn_error *error);

qn_image_decoder qn_decode_png, qn_decode_jpeg, qn_decode_webp, qn_decode_tiff, qn_decode_tga_or_bmp;

/* As qn_image_create, but first refuses a header that claims more pixels than a file of its size could hold.
 */
bool qn_create_claimed_image(qn_context *context, const qn_blob *source, const char *format,
                             uint32_t most_pixels_per_byte, int32_t width, int32_t height, qn_image *image,
                             qn_error *error);

/* The decode_image hook, which tells the format by content. */
qn_image_decoder qn_decode_image;

#endif
