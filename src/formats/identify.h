/* Saying what a file is, when it is not what a reader wanted. */
#ifndef QN_FORMATS_IDENTIFY_H
#define QN_FORMATS_IDENTIFY_H

#include <quoin/base.h>

/* For a reader that has failed: if it called the file damaged, and the file is a known kind other than
 * `wanted`, such as "a font", the error says that instead. */
void qn_name_stranger(qn_context *context, qn_blob *bytes, const char *wanted, qn_error *error);

#endif
