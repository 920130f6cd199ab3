/* Finding the image that a descriptor, such as a font's or a sheet's, goes with. */
#ifndef QN_STORE_COMPANION_H
#define QN_STORE_COMPANION_H

#include <quoin/store.h>

/* Tries `written` (which may be NULL or empty), then its last part beside the descriptor, then the
 * descriptor's own name with .png. The error is that of the first try. */
bool qn_find_image_beside(qn_context *context, const char *descriptor, const char *written, qn_name *found,
                          qn_error *error);

#endif
