/* Markup to plain text and spans. */
#ifndef QN_TEXT_MARKUP_H
#define QN_TEXT_MARKUP_H

#include "text/layout/layout.h"

/* Replaces the layout's text and its one span. The new spans lack their typefaces and ratios. */
bool qn_read_markup(qn_layout *layout, qn_error *error);

#endif
