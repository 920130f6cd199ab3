/* A JSON file as Jansson's values, which live in Jansson's own memory. */
#ifndef QN_FORMATS_JSON_H
#define QN_FORMATS_JSON_H

#include <jansson.h>
#include <quoin/base.h>

/* `source` is the file as it was read. The result is an object or an array; free it with json_decref. */
json_t *qn_json_read(qn_context *context, qn_blob *source, const char *encoding, qn_error *error);

#endif
