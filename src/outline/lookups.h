/* An index of the lookups that HarfBuzz would apply to a run: which glyphs can affect which neighbours.
 *
 * It never works out a result, which is always HarfBuzz's, and it errs only toward more ties. Apart from
 * pair kerning, a lookup changes what a glyph alone would become only by matching a sequence of glyphs. The
 * first match to cross two characters needs a form of one just before a form of the other in one lookup.
 * So two characters that have no such lookup in common can be shaped apart.
 *
 * An index for words serves complex scripts, whose marks and reordering make that too coarse. It answers only
 * whether any rule can go on from a glyph to the start of another cluster, or come to it from an earlier one.
 */
#ifndef QN_OUTLINE_LOOKUPS_H
#define QN_OUTLINE_LOOKUPS_H

#include <hb.h>
#include <quoin/glyph_source.h>

typedef struct qn_lookup_index qn_lookup_index;

typedef struct qn_plan_key {
    hb_segment_properties_t properties;
    const hb_feature_t *features; /* static */
    unsigned feature_count;
    bool for_words;
    bool reorders; /* the shaper may move a mark to the front of its cluster */
} qn_plan_key;

/* Borrows `font`. */
qn_lookup_index *qn_lookup_index_create(qn_context *context, hb_font_t *font, const qn_plan_key *key,
                                        qn_error *error);
void qn_lookup_index_destroy(qn_context *context, qn_lookup_index *index);
bool qn_lookup_index_has_key(const qn_lookup_index *index, const qn_plan_key *key);

/* The ties of a character with this nominal glyph. */
qn_shape_ties qn_lookup_index_ties(qn_lookup_index *index, hb_codepoint_t glyph);

/* Of an index for words: `ends_word` and `starts_word` for a character with this nominal glyph. `any_cluster`
 * asks about a letter or mark, and not about a space or punctuation. */
qn_shape_ties qn_lookup_index_word_ties(qn_lookup_index *index, hb_codepoint_t glyph, bool any_cluster);
/* Whether a glyph of a shaped word may have been placed otherwise beside other words. */
bool qn_lookup_index_reaches_out(const qn_lookup_index *index, hb_codepoint_t glyph, bool starts_word);

#endif
