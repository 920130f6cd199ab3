/* The font tags of a movie, found and bounds-checked, and then used in place. */
#ifndef QN_FORMATS_SWF_LIBRARY_H
#define QN_FORMATS_SWF_LIBRARY_H

#include "base/arena.h"
#include "base/memory.h"
#include "formats/swf/cursor.h"

typedef enum qn_swf_tag {
    QN_SWF_END = 0,
    QN_SWF_FONT = 10,
    QN_SWF_FONT_INFO = 13,
    QN_SWF_FONT2 = 48,
    QN_SWF_EXPORT_ASSETS = 56,
    QN_SWF_FONT_INFO2 = 62,
    QN_SWF_FONT3 = 75,
    QN_SWF_SYMBOL_CLASS = 76,
    QN_SWF_FONT_NAME = 88,
    QN_SWF_FONT4 = 91,
    QN_SWF_EXPORTER_INFO = 1000,
    QN_SWF_COMPACTED_FONT = 1005,
} qn_swf_tag;

/* One integer for each glyph or pair. It has no `first` if the file does not store it. */
typedef struct qn_swf_column {
    const uint8_t *first;
    uint8_t stride, size;
} qn_swf_column;

static inline uint32_t qn_swf_cell(qn_swf_column column, uint32_t row) {
    const uint8_t *at = column.first + (size_t)row * column.stride;
    return column.size == 1 ? *at : column.size == 2 ? qn_read_u16(at) : qn_read_u32(at);
}

typedef struct qn_swf_alias {
    const char *name;
    const struct qn_swf_alias *next;
} qn_swf_alias;

typedef struct qn_swf_face {
    qn_swf_tag tag;
    const char *name;
    const qn_swf_alias *aliases;
    const char *code_page; /* of an old movie's codes; NULL for Unicode */
    bool bold, italic;
    bool stripped; /* of its outlines, by Scaleform's exporter */
    uint32_t em, glyph_count, pair_count;
    int32_t ascent, descent, leading;
    qn_swf_cursor outlines; /* from where `offsets` count; in DefineFont4, the OpenType file */
    qn_swf_column offsets, codes, advances;
    qn_swf_column pair_firsts, pair_seconds, pair_amounts;
} qn_swf_face;

typedef struct qn_swf_library {
    qn_blob *movie; /* inflated */
    QN_ARRAY(qn_swf_face) faces;
    qn_arena arena;
} qn_swf_library;

/* `encoding` is that of names that are not UTF-8, or NULL. Free the library whether or not this works. */
bool qn_swf_read(qn_context *context, qn_blob *source, const char *encoding, qn_swf_library *library,
                 qn_error *error);
void qn_swf_free(qn_swf_library *library);

const char *qn_swf_tag_name(qn_swf_tag tag);

static inline int32_t qn_swf_advance(const qn_swf_face *face, uint32_t glyph) {
    uint32_t stored = qn_swf_cell(face->advances, glyph);
    return face->tag == QN_SWF_COMPACTED_FONT ? qn_sign_extend(stored, 16) : (int32_t)stored;
}

static inline bool qn_swf_has_outlines(const qn_swf_face *face) {
    return face->glyph_count && !face->stripped;
}

#endif
