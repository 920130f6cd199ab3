/* The context's registered fonts. */
#ifndef QN_FONT_NAMES_H
#define QN_FONT_NAMES_H

#include <quoin/font_names.h>

/* For a context that is being destroyed. */
void qn_font_unregister_all(qn_context *context);

#endif
