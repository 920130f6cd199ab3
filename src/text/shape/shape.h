/* A glyph source's shaping, turned into cells. */
#ifndef QN_TEXT_SHAPE_H
#define QN_TEXT_SHAPE_H

#include "text/shape/char_table.h"

/* Cells of one member, script and direction. The cell after them gives the end of their text. */
typedef struct qn_shape_job {
    qn_char_table *table;
    const char *text; /* that the cells' offsets count in */
    size_t length;
    qn_cell *cells;
    size_t count;
    qn_glyph_list *listed; /* appended to */
    bool right_to_left;
    bool tied; /* a few simple characters, which the text around them does not affect */
} qn_shape_job;

/* The flags that shaping decides. */
#define QN_SHAPING_FLAGS (QN_CELL_JOINED | QN_CELL_MISSING | QN_CELL_BLANK | QN_CELL_LISTED)

/* Sets the cells' glyphs, advances and gaps, in the typeface's units. The first keeps its gap.
 * `unsafe_to_concat`, unless NULL, is set if any glyph has that flag. */
bool qn_shape_run(const qn_shape_job *job, bool *unsafe_to_concat, qn_error *error);
/* The same result, from the typeface's word cache as far as it knows the words. */
bool qn_shape_words(const qn_shape_job *job, qn_error *error);

/* A request with no text yet. */
qn_shape_request qn_shape_settings(const qn_char_table *table);

static inline float qn_nominal_advance(const qn_member *member, uint32_t glyph) {
    return member->source->advance(member->source->user, glyph) * member->to_units;
}

#endif
