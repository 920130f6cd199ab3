/* Installed fonts, through fontconfig. */
#ifndef QN_OUTLINE_SYSTEM_FONT_H
#define QN_OUTLINE_SYSTEM_FONT_H

#include <quoin/font.h>

/* The open_system_font hook. */
qn_font *qn_open_system_font(qn_context *context, const char *description, qn_error *error);

#endif
