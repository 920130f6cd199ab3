/* Checking, comparing and keeping text styles. */
#ifndef QN_TEXT_STYLE_H
#define QN_TEXT_STYLE_H

#include <quoin/text.h>

/* Fails for a style that layout would refuse. */
bool qn_style_check(const qn_text_style *style, qn_error *error);
bool qn_text_style_equal(const qn_text_style *a, const qn_text_style *b);
bool qn_effects_equal(const qn_effects *a, const qn_effects *b);

/* A copy of a style is complete once these objects of it are retained. */
void qn_style_retain(const qn_text_style *style);
void qn_style_release(const qn_text_style *style);

/* The style's colour, with its default. */
qn_color qn_style_color(const qn_text_style *style);

#endif
