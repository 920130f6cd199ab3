/* Every kerning pair among some characters, for baking. */
#ifndef QN_OUTLINE_KERNING_H
#define QN_OUTLINE_KERNING_H

#include <quoin/glyph_source.h>

/* The `list_pairs` callback of a qn_face. */
bool qn_face_list_pairs(void *user, const uint32_t *codes, size_t count, const qn_pair_sink *sink,
                        qn_error *error);

#endif
