/* Text layout: UTF-8 to lines, and lines to a draw list. */
#ifndef QUOIN_TEXT_H
#define QUOIN_TEXT_H

#include <quoin/draw.h>
#include <quoin/font.h>

typedef enum qn_align {
    QN_ALIGN_LEFT,
    QN_ALIGN_CENTER,
    QN_ALIGN_RIGHT,
} qn_align;

typedef enum qn_valign {
    QN_VALIGN_TOP,
    QN_VALIGN_MIDDLE,
    QN_VALIGN_BOTTOM,
} qn_valign;

/* Lengths are in points. Only `font` is required. */
typedef struct qn_text_style {
    qn_font *font;
    float size;          /* 0 means a bitmap font's own */
    float width, height; /* the box; 0 fits the text. Text wraps at the width */
    qn_align align;
    qn_valign valign;
    bool no_wrap;
    float letter_spacing; /* added between characters */
    float line_spacing;   /* added between lines */
    float tab_width;      /* 0 means four spaces */
    qn_color color;       /* all zero means white */
    qn_blend blend;
} qn_text_style;

typedef struct qn_line {
    uint32_t start, length; /* bytes of the text, without trailing spaces or the line's end */
    float x, y, width;      /* in the box; y is the line's top */
} qn_line;

typedef struct qn_text_metrics {
    float width, height; /* of the text */
    qn_size box;         /* the style's, or the text's size where that is 0 */
    const qn_line *lines;
    const uint32_t *missing; /* the characters that no font had, each once */
    uint32_t line_count, missing_count;
} qn_text_metrics;

/* Holds one laid-out text, and what it has learned of the fonts: keep one and reuse it.
 * One thread at a time may use a layout. */
typedef struct qn_layout qn_layout;

QN_API qn_layout *qn_layout_create(qn_context *context, qn_error *error);
QN_API void qn_layout_destroy(qn_layout *layout);

/* Breaks `text` into lines and draws nothing. The result lasts until the next call; keep `text`
 * unchanged for as long as you use or draw it. */
QN_API const qn_text_metrics *qn_layout_text(qn_layout *layout, const qn_text_style *style, const char *text,
                                             size_t length, qn_error *error);
/* Draws the last text, with the top left of its box at the origin of `transform` (NULL for none). */
QN_API bool qn_layout_draw(qn_layout *layout, qn_draw_list *list, const qn_transform *transform,
                           qn_error *error);

#endif
