/* A survey of the lookups that HarfBuzz would apply to a run: which glyphs can affect which neighbours.
 *
 * It never works out a result, which is always HarfBuzz's, and it errs only toward more ties. Apart from
 * pair kerning, a lookup changes what a glyph alone would become only by matching a sequence of glyphs. The
 * first match to cross two characters needs a form of one just before a form of the other in one lookup.
 * So two characters that have no such lookup in common can be shaped apart. */
#ifndef QN_OUTLINE_SURVEY_H
#define QN_OUTLINE_SURVEY_H

#include <hb.h>
#include <quoin/glyph_source.h>

typedef struct qn_survey qn_survey;

typedef struct qn_survey_topic {
    hb_segment_properties_t properties;
    const hb_feature_t *features; /* static */
    unsigned feature_count;
} qn_survey_topic;

/* Borrows `font`. */
qn_survey *qn_survey_create(qn_context *context, hb_font_t *font, const qn_survey_topic *topic,
                            qn_error *error);
void qn_survey_destroy(qn_context *context, qn_survey *survey);
bool qn_survey_covers(const qn_survey *survey, const qn_survey_topic *topic);

/* The ties of a character with this nominal glyph. */
qn_shape_ties qn_survey_glyph(qn_survey *survey, hb_codepoint_t glyph);

#endif
