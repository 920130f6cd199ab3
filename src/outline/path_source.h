/* A glyph source made from paths alone. It shares the rasteriser with TrueType and OpenType faces. */
#ifndef QN_OUTLINE_PATH_SOURCE_H
#define QN_OUTLINE_PATH_SOURCE_H

#include <quoin/glyph_source.h>

#include "outline/path.h"

typedef struct qn_path_source {
    qn_glyph_source base; /* without `measure`, `paint`, `shape` and the workers, which are supplied */
    /* Adds points in the font's units, from the pen on the baseline, with y growing downward. */
    bool (*trace)(void *user, uint32_t glyph, qn_path *path, qn_error *error);
    bool even_odd; /* the fill rule; otherwise non-zero winding */
} qn_path_source;

/* As qn_font_from_source. */
qn_font *qn_font_from_paths(qn_context *context, const qn_path_source *source, const char *name,
                            qn_error *error);

#endif
