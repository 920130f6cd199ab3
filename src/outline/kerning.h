/* Which pairs have kerning: one at a time for layout, or all among some characters for baking. */
#ifndef QN_OUTLINE_KERNING_H
#define QN_OUTLINE_KERNING_H

#include <quoin/glyph_source.h>

#include "outline/table.h"

/* Whether a pair subtable of GPOS may move these two glyphs. */
bool qn_pair_has_value(qn_table subtable, uint32_t first, uint32_t second);

/* The `list_pairs` callback of a qn_face. */
bool qn_face_list_pairs(void *user, const uint32_t *codes, size_t count, const qn_pair_sink *sink,
                        qn_error *error);

#endif
