/* Which images belong to a descriptor that is about to be replaced, and so may be replaced with it. */
#ifndef QN_FORMATS_FONT_OWNED_PAGES_H
#define QN_FORMATS_FONT_OWNED_PAGES_H

#include "base/file.h"

typedef QN_ARRAY(qn_file_status) qn_owned_pages;

/* Those that the descriptor at `path` names, less any that a namesake shares, as ui.xml may with ui.fnt.
 * What is absent or is no descriptor owns none. Fails only for memory. Free with qn_array_free. */
bool qn_find_owned_pages(qn_context *context, const char *path, qn_owned_pages *pages, qn_error *error);
bool qn_owns_page(const qn_owned_pages *pages, const char *path);

#endif
