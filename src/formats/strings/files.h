/* Which files the readers of strings take. */
#ifndef QN_FORMATS_STRINGS_FILES_H
#define QN_FORMATS_STRINGS_FILES_H

#include <quoin/base.h>

/* Whether it passes qn_is_strings_file, and is not compiled or otherwise out of reach. */
bool qn_has_readable_strings(const char *name, const qn_blob *source);

#endif
