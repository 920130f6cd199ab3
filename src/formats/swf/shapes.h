/* The outlines of SWF glyphs. */
#ifndef QN_FORMATS_SWF_SHAPES_H
#define QN_FORMATS_SWF_SHAPES_H

#include "formats/swf/library.h"
#include "outline/path_source.h"

/* Of the ends of a glyph's edges, in the font's units; all zero for a blank glyph. */
typedef struct qn_swf_extent {
    float left, top, right, bottom;
} qn_swf_extent;

/* Adds a glyph to `path`, which may be NULL, and measures it. */
bool qn_swf_trace(const qn_swf_face *face, uint32_t glyph, qn_path *path, qn_swf_extent *extent,
                  qn_error *error);

#endif
