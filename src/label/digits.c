#include "label/digits.h"

/* The NUL at the end is the symbol for nothing. */
static const char symbols[QN_NUMBER_SYMBOLS] = "0123456789-+";

static uint16_t symbol_of(char character) {
    return (uint16_t)((const char *)memchr(symbols, character, sizeof symbols) - symbols);
}

/* Either character may be NUL for none; if the second is, so is the first. */
static bool fill_entry(qn_digit_table *table, const qn_tape_glyphs *glyphs, unsigned entry, char first,
                       char second) {
    const char text[2] = {first, second};
    uint32_t length = (first != 0) + (second != 0);
    int32_t width = 0;
    bool laid = qn_tape_lay(glyphs, text + 2 - length, length, table->instances[entry], &width) == length;
    table->pairs[entry].width = (uint32_t)width;
    table->pairs[entry].first = symbol_of(text[!first]);
    table->pairs[entry].last = symbol_of(second) * QN_NUMBER_SYMBOLS;
    return laid;
}

static void fill_starts(qn_digit_table *table, const qn_tape_glyphs *glyphs, bool negative, char sign) {
    unsigned starts = negative ? QN_NEGATIVE_STARTS : QN_POSITIVE_STARTS;
    if (!fill_entry(table, glyphs, starts, 0, sign))
        return;
    for (unsigned value = 1; value < 10; value++)
        fill_entry(table, glyphs, starts + value, sign, symbols[value]);
    memcpy(table->instances + starts + 10, table->instances + 10, 90 * sizeof *table->instances);
    memcpy(table->pairs + starts + 10, table->pairs + 10, 90 * sizeof *table->pairs);
    uint64_t bound = sign ? 10 : 100;
    for (unsigned pairs = 1; pairs <= QN_MOST_DIGIT_PAIRS; pairs++, bound *= 100)
        table->largest[pairs][negative] = (uint32_t)QN_MIN(bound - 1, UINT32_MAX);
}

bool qn_digit_table_fill(qn_digit_table *table, const qn_tape_glyphs *glyphs, bool with_plus) {
    memset(table, 0, sizeof *table);
    for (unsigned value = 0; value < QN_PAIR_ENTRIES; value++)
        if (!fill_entry(table, glyphs, value, symbols[value / 10], symbols[value % 10]))
            return false;
    fill_entry(table, glyphs, QN_BLANK_PAIR, 0, 0);
    fill_starts(table, glyphs, false, with_plus ? '+' : 0);
    fill_starts(table, glyphs, true, '-');
    for (size_t last = 0; symbols[last]; last++)
        for (size_t first = 0; symbols[first]; first++)
            table->gaps[last * QN_NUMBER_SYMBOLS + first] =
                (uint32_t)qn_tape_gap(glyphs, (uint32_t)symbols[last], (uint32_t)symbols[first]);
    return true;
}
