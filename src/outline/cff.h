/* The outlines of a CFF table, as Adobe's Technical Notes 5176 and 5177 describe them. HarfBuzz and FreeType
 * each take longer to decode a glyph than the rasterizer takes to draw it. */
#ifndef QN_OUTLINE_CFF_H
#define QN_OUTLINE_CFF_H

#include "base/bytes.h"
#include "outline/path.h"
#include "outline/table.h"

#define QN_CFF_TAG HB_TAG('C', 'F', 'F', ' ')

/* A list of byte strings. Its offsets are all there, but may point anywhere. */
typedef struct qn_cff_index {
    const uint8_t *offsets;
    uint32_t count, offset_size;
    qn_table data;
} qn_cff_index;

/* Immutable once it is open. */
typedef struct qn_cff {
    hb_blob_t *blob;
    qn_cff_index charstrings, global_subrs;
    qn_table charset;   /* empty for one of the predefined */
    qn_table fd_select; /* which font dictionary each glyph uses; empty if there is only one */
    uint32_t dictionary_count;
    qn_cff_index local_subrs[]; /* of each font dictionary */
} qn_cff;

qn_cff *qn_cff_open(qn_context *context, hb_face_t *face, qn_error *error);
/* Takes NULL. */
void qn_cff_close(qn_context *context, qn_cff *cff);

/* Reads the four bytes that end with the offset, which the index's header of three makes safe. */
static inline uint32_t qn_cff_offset(const qn_cff_index *index, uint32_t item) {
    uint32_t bytes = qn_read_u32(index->offsets + ((size_t)item + 1) * index->offset_size - 4);
    return __builtin_bswap32(bytes) & UINT32_MAX >> (32 - 8 * index->offset_size);
}

/* Its `data` is NULL if there is no such item, or if its offsets are damaged. */
static inline qn_table qn_cff_item(const qn_cff_index *index, uint32_t item) {
    if (item >= index->count)
        return (qn_table){0};
    uint32_t start = qn_cff_offset(index, item), end = qn_cff_offset(index, item + 1);
    /* Offsets count from 1. */
    return start && start <= end && end - 1 <= index->data.size
               ? (qn_table){index->data.data + start - 1, end - start}
               : (qn_table){0};
}

/* NULL if the glyph is given a font dictionary that is not there. */
const qn_cff_index *qn_cff_local_subrs(const qn_cff *cff, uint32_t glyph);
/* The glyph for a code of Adobe's Standard Encoding, or 0. */
uint32_t qn_cff_standard_glyph(const qn_cff *cff, uint32_t code);

/* Adds a glyph to the path, in font units with y growing upward. In charstring.c. */
bool qn_cff_trace(const qn_cff *cff, uint32_t glyph, qn_path *path, qn_error *error);

#endif
