/* The transcode hook, on iconv. */
#ifndef QN_FORMATS_TRANSCODE_H
#define QN_FORMATS_TRANSCODE_H

#include <quoin/base.h>

/* Takes a label to mean what the WHATWG Encoding standard says: the superset that Windows saves under it. */
qn_blob *qn_transcode(qn_context *context, const char *encoding, const void *text, size_t size,
                      qn_error *error);
/* Takes it to mean just what iconv does. */
qn_blob *qn_transcode_strictly(qn_context *context, const char *encoding, const void *text, size_t size,
                               qn_error *error);

#endif
