/* Compiled images, which need no decoder and are used in place. docs/qscene.md describes their bytes. */
#ifndef QN_DRAW_QIMAGE_H
#define QN_DRAW_QIMAGE_H

#include <quoin/texture.h>

bool qn_is_qimage(const qn_blob *source);
/* The texture's pixels stay in `source`. */
qn_texture *qn_qimage_read(qn_context *context, qn_blob *source, qn_error *error);
/* Of an RGBA texture whose pixels are in memory. */
qn_blob *qn_qimage_write(qn_context *context, const qn_texture *texture, qn_error *error);

#endif
