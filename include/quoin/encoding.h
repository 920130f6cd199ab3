/* Text files, as editors save them, to UTF-8. */
#ifndef QUOIN_ENCODING_H
#define QUOIN_ENCODING_H

#include <quoin/base.h>

/* The text of `source` as well-formed UTF-8 with no byte-order mark; release it with qn_blob_release.
 * A mark says which encoding `source` has; without one it is `encoding` (a name that iconv knows), or
 * UTF-8 if that is NULL. Nothing is guessed: bytes that do not fit give QN_ERROR_FORMAT. Any encoding
 * but UTF-8 needs the transcode hook. Any thread may call this.
 *
 * As on the web, an old name means its superset: gb2312 is GBK, Shift_JIS is CP932, EUC-KR is CP949, and
 * ISO-8859-1 is Windows-1252. */
QN_API qn_blob *qn_decode_text(qn_context *context, qn_blob *source, const char *encoding, qn_error *error);

#endif
