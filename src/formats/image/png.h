/* Writing PNG files. */
#ifndef QN_FORMATS_IMAGE_PNG_H
#define QN_FORMATS_IMAGE_PNG_H

#include <quoin/image.h>

/* With straight alpha; coverage becomes white. The same image always gives the same bytes. */
qn_blob *qn_png_encode(qn_context *context, const qn_image *image, qn_error *error);

#endif
