/* Looking at a file to learn whether it is wanted. */
#ifndef QN_STORE_PEEK_H
#define QN_STORE_PEEK_H

#include "base/os.h"

/* Reads as qn_store_read does, but the file enters neither the cache nor the context's inputs. So a tool that
 * searches a folder may still replace what it passed over there. Give `status` to qn_inputs_note to keep one.
 */
qn_blob *qn_store_peek(qn_context *context, const char *name, qn_file_status *status, qn_error *error);

#endif
