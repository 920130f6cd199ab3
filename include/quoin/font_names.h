/* Fonts by name, so that the parts of a game can share them without passing pointers. Any thread may call
 * these. Names are the caller's own, and are compared byte for byte. */
#ifndef QUOIN_FONT_NAMES_H
#define QUOIN_FONT_NAMES_H

#include <quoin/font.h>

/* Retains `font` until it is unregistered or the context is destroyed. A name that is taken gives
 * QN_ERROR_ARGUMENT, and keeps its font. */
QN_API bool qn_font_register(qn_context *context, const char *name, qn_font *font, qn_error *error);
/* Whatever holds the font, such as a label, goes on using it. */
QN_API bool qn_font_unregister(qn_context *context, const char *name, qn_error *error);
/* A new reference, or NULL with QN_ERROR_NOT_FOUND. */
QN_API qn_font *qn_font_named(qn_context *context, const char *name, qn_error *error);

#endif
