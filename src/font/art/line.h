/* Where pictures sit on a line of text. */
#ifndef QN_FONT_ART_LINE_H
#define QN_FONT_ART_LINE_H

#include "font/art/pieces.h"

typedef struct qn_art_line {
    float height, base;
    /* Of the digits and capitals, or of whatever the art has in their place. */
    float cap_height, digit_width;
} qn_art_line;

/* Sets the `top` of each piece, of which there is at least one. */
bool qn_set_on_line(qn_context *context, qn_piece *pieces, size_t count, qn_art_line *line, qn_error *error);

#endif
