#include "text/shape/char_table.h"

#include <string.h>

#include "text/shape/describe.h"

enum {
    FIRST_PAGES = 3,
    RECENT_PAIRS = 8192,
};

typedef struct qn_recent_pair {
    uint32_t first, second;
    float gap;
} qn_recent_pair;

/* Appends `count` items with every byte set to `byte`. */
#define append_filled(context, array, added, byte, error)                                                    \
    (qn_array_reserve(context, array, (array)->count + (added), error) &&                                    \
     (memset((array)->items + (array)->count, byte, (added) * sizeof *(array)->items),                       \
      (array)->count += (added)))

static bool add_row(qn_char_table *table, qn_error *error) {
    /* A float with every bit set is NaN. */
    int fill = table->gaps.count == QN_NO_PAIRS ? 0 : 0xFF;
    if (!append_filled(table->typeface->context, &table->gaps, QN_GAP_LINES, fill, error))
        return false;
    table->gaps.items[table->gaps.count - QN_GAP_LINES + QN_NO_PAIRS] = 0;
    return true;
}

qn_char_table *qn_char_table_create(qn_typeface *typeface, uint32_t script, uint8_t index, qn_error *error) {
    qn_context *context = typeface->context;
    qn_char_table *table = qn_new(context, qn_char_table, error);
    if (!table)
        return NULL;
    *table = (qn_char_table){typeface, script, index, .column_count = QN_MORE_PAIRS + 1};
    bool made = append_filled(context, &table->entries, (size_t)FIRST_PAGES * QN_PAGE_CODES, 0, error);
    for (uint16_t page = 1; made && page < FIRST_PAGES; page++)
        made = qn_array_push(context, &table->directory, page, error);
    for (int row = 0; made && row <= QN_MORE_PAIRS; row++)
        made = add_row(table, error);
    if (made)
        return table;
    qn_char_table_destroy(table);
    return NULL;
}

void qn_char_table_forget_words(qn_char_table *table) {
    for (size_t i = 0; i < table->words.capacity; i++)
        qn_free(table->typeface->context, table->words.entries[i].value);
    qn_map_free(table->typeface->context, &table->words);
}

void qn_char_table_destroy(qn_char_table *table) {
    qn_context *context = table->typeface->context;
    qn_char_table_forget_words(table);
    qn_array_free(context, &table->directory);
    qn_array_free(context, &table->entries);
    qn_array_free(context, &table->gaps);
    qn_free(context, table->more_pairs);
    qn_free(context, table);
}

static qn_char_entry *make_entry(qn_char_table *table, uint32_t code, qn_error *error) {
    qn_context *context = table->typeface->context;
    size_t slot = code / QN_PAGE_CODES;
    size_t lacking = slot < table->directory.count ? 0 : slot + 1 - table->directory.count;
    if (!append_filled(context, &table->directory, lacking, 0, error))
        return NULL;
    if (!table->directory.items[slot]) {
        if (!append_filled(context, &table->entries, QN_PAGE_CODES, 0, error))
            return NULL;
        table->directory.items[slot] = (uint16_t)(table->entries.count / QN_PAGE_CODES - 1);
    }
    return &table->entries.items[(size_t)table->directory.items[slot] * QN_PAGE_CODES + code % QN_PAGE_CODES];
}

const qn_char_entry *qn_char_learn(qn_char_table *table, uint32_t code, qn_error *error) {
    qn_char_entry described;
    qn_char_entry *entry = make_entry(table, code, error);
    if (!entry || !qn_describe_char(table, code, &described, error))
        return NULL;
    size_t row_count = table->gaps.count / QN_GAP_LINES;
    if (described.row == QN_MORE_PAIRS && row_count < QN_GAP_LINES) {
        if (!add_row(table, error))
            return NULL;
        described.row = (uint8_t)row_count;
    }
    if (described.column == QN_MORE_PAIRS && table->column_count < QN_GAP_LINES)
        described.column = table->column_count++;
    *entry = described;
    return entry;
}

static bool find_more_pairs(qn_char_table *table, uint32_t first, uint32_t second, float *gap,
                            qn_error *error) {
    if (!table->more_pairs)
        table->more_pairs =
            qn_alloc_zeroed(table->typeface->context, RECENT_PAIRS, sizeof(qn_recent_pair), error);
    if (!table->more_pairs)
        return false;
    qn_recent_pair *pair = &table->more_pairs[qn_pair_hash(first, second, 0) % RECENT_PAIRS];
    if (pair->first != first || pair->second != second) {
        if (!qn_describe_pair(table, first, second, gap, error))
            return false;
        *pair = (qn_recent_pair){first, second, *gap};
    }
    *gap = pair->gap;
    return true;
}

bool qn_gap_find(qn_char_table *table, uint32_t first, uint32_t second, float *gap, qn_error *error) {
    size_t row = qn_char_peek(table, first)->row;
    size_t column = qn_char_peek(table, second)->column;
    float *kept = &table->gaps.items[row * QN_GAP_LINES + column];
    *gap = *kept;
    if (!isnan(*gap))
        return true;
    if (row == QN_MORE_PAIRS || column == QN_MORE_PAIRS)
        return find_more_pairs(table, first, second, gap, error);
    if (!qn_describe_pair(table, first, second, gap, error))
        return false;
    *kept = *gap;
    return true;
}
