/* What a typeface does with each character and pair of one script, learned when first met. */
#ifndef QN_TEXT_CHAR_TABLE_H
#define QN_TEXT_CHAR_TABLE_H

#include <math.h>

#include "base/map.h"
#include "text/shape/cell.h"
#include "text/shape/typeface.h"

enum {
    QN_ENTRY_KNOWN = 1 << 0,
    QN_ENTRY_PLAIN = 1 << 1,      /* its cell is a copy of it: no control, and of no other script */
    QN_ENTRY_HAS_SCRIPT = 1 << 2, /* where that is another table's, only `table` is known */
    /* The steps that a text which holds it needs after the scan: */
    QN_NEEDS_CLUSTERS = 1 << 3,
    QN_NEEDS_BIDI = 1 << 4,
    QN_NEEDS_WORD_STARTS = 1 << 5,
    QN_NEEDS_SHAPING = 1 << 6,
    QN_NEEDS_REPORT = 1 << 7,
};

typedef struct qn_char_entry {
    float advance; /* these five are as in a cell */
    uint32_t glyph;
    uint16_t flags;
    uint8_t member, table;
    uint8_t line_class;
    uint8_t row, column; /* of the gaps: as the first of a pair, and as the second */
    uint8_t status;      /* QN_ENTRY_ and QN_NEEDS_ flags */
} qn_char_entry;

enum {
    QN_PAGE_CODES = 64,
    QN_GAP_LINES = 128,
    QN_NO_PAIRS = 0,   /* the row and column of characters that are never kerned: all 0 */
    QN_MORE_PAIRS = 1, /* those of characters that came after the rest were taken: all unknown */
};

/* In place of a gap: the two characters must be shaped together. One that is not yet known is NaN. */
#define QN_TIED INFINITY

typedef struct qn_char_table {
    qn_typeface *typeface;
    uint32_t script;
    uint8_t index; /* among the typeface's */
    uint8_t column_count;
    QN_ARRAY(uint16_t) directory;    /* the page of each 64 codes; page 0 is all unknown */
    QN_ARRAY(qn_char_entry) entries; /* pages 1 and 2 are ASCII */
    QN_ARRAY(float) gaps;            /* rows of QN_GAP_LINES */
    struct qn_recent_pair *more_pairs;
    qn_map words; /* from the bytes of tied characters to their cells */
} qn_char_table;

qn_char_table *qn_char_table_create(qn_typeface *typeface, uint32_t script, uint8_t index, qn_error *error);
void qn_char_table_destroy(qn_char_table *table);
void qn_char_table_forget_words(qn_char_table *table);

/* Zeroed where the character is not yet known. */
static inline const qn_char_entry *qn_char_peek(const qn_char_table *table, uint32_t code) {
    size_t page =
        code / QN_PAGE_CODES < table->directory.count ? table->directory.items[code / QN_PAGE_CODES] : 0;
    return &table->entries.items[page * QN_PAGE_CODES + code % QN_PAGE_CODES];
}

const qn_char_entry *qn_char_learn(qn_char_table *table, uint32_t code, qn_error *error);

/* An entry lasts until its table learns another. */
static inline const qn_char_entry *qn_char_find(qn_char_table *table, uint32_t code, qn_error *error) {
    const qn_char_entry *entry = qn_char_peek(table, code);
    return QN_LIKELY(entry->status) ? entry : qn_char_learn(table, code, error);
}

/* The same, but for a character of another script it first moves `*table` to that script's. */
static inline const qn_char_entry *qn_char_find_home(qn_char_table **table, uint32_t code, qn_error *error) {
    const qn_char_entry *entry = qn_char_find(*table, code, error);
    if (!entry || entry->table == (*table)->index)
        return entry;
    *table = (*table)->typeface->tables.items[entry->table];
    return qn_char_find(*table, code, error);
}

/* The kerning of two characters that the table knows, or QN_TIED. */
bool qn_gap_find(qn_char_table *table, uint32_t first, uint32_t second, float *gap, qn_error *error);

#endif
