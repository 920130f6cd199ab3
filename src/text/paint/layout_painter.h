/* What a layout keeps for drawing its own text. */
#ifndef QN_TEXT_LAYOUT_PAINTER_H
#define QN_TEXT_LAYOUT_PAINTER_H

#include "font/raster/compositor.h"
#include "text/paint/painter.h"

typedef struct qn_layout_painter {
    qn_text_painter painter;
    qn_draw_list *list; /* for text that is not drawn in a list of the game's */
    qn_compositor compositor;
} qn_layout_painter;

/* Readies the layout's painter, and gives the last text's runs. With no `list`, the layout's own holds the
 * atlas's pages, until the caller releases them. */
qn_layout_painter *qn_layout_begin_painting(qn_layout *layout, qn_draw_list *list, qn_glyph_use use,
                                            float scale, qn_glyph_runs *runs, qn_error *error);

#endif
