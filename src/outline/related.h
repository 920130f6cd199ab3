/* The characters whose glyphs a text can show without holding them. */
#ifndef QN_OUTLINE_RELATED_H
#define QN_OUTLINE_RELATED_H

#include <hb.h>
#include <stdbool.h>

/* Adds to `codes` every character that shaping or layout may look up in `font` for a text made of them.
 * Returns whether they include a mark or a joining letter that needs the font's layout tables whole.
 */
bool qn_add_related_characters(hb_font_t *font, hb_set_t *codes);

#endif
