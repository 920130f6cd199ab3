/* Apple's property lists, XML or binary, as Jansson's values. */
#ifndef QN_FORMATS_PLIST_H
#define QN_FORMATS_PLIST_H

#include "formats/json.h"

/* By its first bytes alone. */
bool qn_is_plist(const qn_blob *source);
/* The result is an object; free it with json_decref. Dates and data, which no game format keeps there,
 * are null. */
json_t *qn_plist_read(qn_context *context, qn_blob *source, qn_error *error);
/* As qn_plist_read, for bytes that start with "bplist". */
json_t *qn_binary_plist_read(qn_context *context, const qn_blob *source, qn_error *error);

/* A member's value, be it a number, a boolean or a number in a string, as cocos2d-x takes them all. */
double qn_plist_number(const json_t *dictionary, const char *key, double fallback);

#endif
