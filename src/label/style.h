/* A label style is a text style with a number format. Labels with equal styles share one copy. */
#ifndef QN_LABEL_STYLE_H
#define QN_LABEL_STYLE_H

#include <quoin/label.h>

#include "base/recycler.h"
#include "label/line.h"

typedef struct qn_label_style {
    qn_line_writer *writers;         /* one for opaque labels, and one for faded labels */
    qn_color colors[QN_LAYER_COUNT]; /* of the writers' layers, set when a label is drawn */
    uint16_t faded_below;            /* a label with less alpha than this takes the faded writer */
    bool on_pixels;                  /* some glyphs of its fonts are made for the content scale's pixels */
    float texel; /* the points to a texel of its first font, or 0 if that is no bitmap font */
    qn_text_style text;
    qn_number_format format; /* settled */
    /* The same style with no colour of its own, which owns the writers. NULL if this style has no colour. */
    struct qn_label_style *white;
    uint32_t users;
    uint64_t key; /* its hash, or the next number that no other style has */
    qn_line_writer own_writers[];
} qn_label_style;

/* Start one as {.context = context}. */
typedef struct qn_label_styles {
    qn_context *context;
    qn_map by_key;
    qn_recycler recycler;
    qn_label_style *latest;         /* labels mostly come in runs of one style */
    qn_number_format latest_format; /* before it was settled */
} qn_label_styles;

/* Finds or makes the style, and counts one more user of it. */
qn_label_style *qn_label_style_acquire(qn_label_styles *styles, const qn_text_style *text,
                                       const qn_number_format *format, qn_error *error);
void qn_label_style_release(qn_label_styles *styles, qn_label_style *style);
void qn_label_styles_reset_writers(qn_label_styles *styles);
/* Release every style first. */
void qn_label_styles_free(qn_label_styles *styles);

static inline qn_anchor_grid qn_anchor_grid_of(const qn_label_style *style, float content_scale) {
    return (qn_anchor_grid){style->on_pixels ? 1 / content_scale : style->texel, style->on_pixels};
}

#endif
