/* The quick way through BMFont text. A writer spells all its char lines alike, and all its kerning lines,
 * so the keys of one line that was read with care are expected on those that follow. */
#ifndef QN_FORMATS_FONT_LINE_PATTERN_H
#define QN_FORMATS_FONT_LINE_PATTERN_H

#include "base/simd.h"
#include "formats/font/bmfont.h"

#define QN_MAX_PATTERN_ITEMS 16

typedef struct qn_pattern_item {
    qn_u8x16 spelling, mask; /* the 16 bytes that end with the item's "=", and which of them matter */
    size_t key;              /* QN_MAX_KEYS for one that means nothing */
} qn_pattern_item;

typedef struct qn_line_pattern {
    qn_bmfont_tag tag;
    size_t first_length; /* of the first item's lead */
    size_t count;        /* past QN_MAX_PATTERN_ITEMS if the line cannot be a pattern */
    qn_pattern_item items[QN_MAX_PATTERN_ITEMS];
} qn_line_pattern;

/* Adds the next item. `lead` runs from the blank before its name, or from the line's start, to its "=". */
void qn_pattern_add(qn_line_pattern *pattern, const char *lead, size_t length, int key);

/* Reads lines for as long as they match and are sound, and returns the first that it did
 * not. It fills only the room that the builder has, and may look at the 16 bytes before `at`. */
const char *qn_read_matching_lines(qn_font_import *in, const qn_line_pattern *pattern, const char *at,
                                   const char *end);

#endif
