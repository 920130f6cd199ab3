/* Games read XML with tinyxml2, so their files hold much that XML forbids or would read otherwise. This
 * rewrites such a file as XML that says what tinyxml2 takes from it, line for line. */
#ifndef QN_FORMATS_XML_MEND_H
#define QN_FORMATS_XML_MEND_H

#include <quoin/base.h>

/* Takes `text` over, and may give it back. With `keeps_bytes`, each byte that XML cannot hold, being a
 * control or not UTF-8, is carried by a private-use character until qn_xml_restore_bytes. */
qn_blob *qn_xml_mend(qn_context *context, qn_blob *text, bool keeps_bytes, qn_error *error);
/* In place. Returns the new length. */
size_t qn_xml_restore_bytes(uint8_t *text, size_t length);

#endif
