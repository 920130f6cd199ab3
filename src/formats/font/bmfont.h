/* BMFont's model, which its text, XML, JSON and binary forms all spell. */
#ifndef QN_FORMATS_FONT_BMFONT_H
#define QN_FORMATS_FONT_BMFONT_H

#include "font/builder.h"

/* What a channel of a page holds. */
enum {
    QN_CHANNEL_GLYPH,
    QN_CHANNEL_OUTLINE,
    QN_CHANNEL_BOTH, /* the outline up to half, and the glyph above */
    QN_CHANNEL_ZERO,
    QN_CHANNEL_ONE,
};

#endif
