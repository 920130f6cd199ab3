/* The steps of qn_decode_text, for readers that need them apart. */
#ifndef QN_BASE_ENCODING_H
#define QN_BASE_ENCODING_H

#include <quoin/encoding.h>

/* Passes UTF-8 through unread, for formats that survive a stray legacy byte or check for themselves. */
qn_blob *qn_decode_text_unchecked(qn_context *context, qn_blob *source, const char *encoding,
                                  qn_error *error);
/* Fails, naming the line, unless `text` is UTF-8 with no NUL. A reader that has failed calls this to
 * replace its error where the encoding is the real cause. */
bool qn_check_utf8(const qn_blob *text, qn_error *error);

#endif
