/* For whatever keeps an object under a file's name: whether the name still leads to the same bytes. */
#ifndef QN_STORE_STAMP_H
#define QN_STORE_STAMP_H

#include <quoin/store.h>

#include "base/os.h"

typedef struct qn_stamp {
    qn_file_status status;
} qn_stamp;

qn_blob *qn_store_read_stamped(qn_context *context, const char *name, qn_stamp *stamp, qn_error *error);
/* False once the file has changed, or a mount or unmount has put another in its place. This may update
 * the stamp, so guard it with the lock of the table that holds it. */
bool qn_store_is_current(qn_context *context, const char *name, qn_stamp *stamp);

#endif
