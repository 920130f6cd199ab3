/* The outside of an SWF or GFX file. */
#ifndef QN_FORMATS_SWF_CONTAINER_H
#define QN_FORMATS_SWF_CONTAINER_H

#include <quoin/swf.h>

#define QN_SWF_HEADER_SIZE 8

/* The same movie as an FWS or GFX file. Bytes that are no compressed movie come back retained. */
qn_blob *qn_swf_inflate(qn_context *context, qn_blob *source, qn_error *error);

#endif
