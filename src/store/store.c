#include <quoin/store.h>

#include "base/file.h"

qn_blob *qn_store_read(qn_context *context, const char *name, qn_error *error) {
    return qn_file_read(context, name, 1 << 20, error);
}
