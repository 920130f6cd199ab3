/* The transcode hook, on iconv. */
#ifndef QN_FORMATS_TRANSCODE_H
#define QN_FORMATS_TRANSCODE_H

#include <quoin/base.h>

qn_blob *qn_transcode(qn_context *context, const char *encoding, const void *text, size_t size,
                      qn_error *error);

#endif
