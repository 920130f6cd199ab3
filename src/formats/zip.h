/* The files of a ZIP archive, by name. */
#ifndef QN_FORMATS_ZIP_H
#define QN_FORMATS_ZIP_H

#include "base/map.h"

typedef struct qn_zip {
    qn_context *context;
    qn_blob *bytes; /* borrowed */
    qn_map entries; /* from names to their records in the central directory */
} qn_zip;

bool qn_is_zip(const qn_blob *bytes);
/* Close it even if this fails. */
bool qn_zip_open(qn_context *context, qn_blob *bytes, qn_zip *zip, qn_error *error);
void qn_zip_close(qn_zip *zip);

bool qn_zip_has(const qn_zip *zip, const char *name);
/* Inflated and checked. A file of more than `most` bytes is refused with QN_ERROR_LIMIT. */
qn_blob *qn_zip_read(const qn_zip *zip, const char *name, size_t most, qn_error *error);

#endif
