#include "label/digits.h"

bool qn_digit_table_fill(qn_digit_table *table, const qn_tape_style *style) {
    memset(table, 0, sizeof *table);
    for (unsigned entry = 0; entry < QN_COUNT(table->pairs); entry++) {
        unsigned value = entry % 100;
        unsigned length = entry < QN_LEADING_PAIRS || value >= 10 ? 2 : value > 0;
        const char digits[2] = {(char)('0' + value / 10), (char)('0' + value % 10)};
        int32_t width;
        if (qn_tape_lay(style, digits + 2 - length, length, table->instances[entry], &width) != length)
            return false;
        table->pairs[entry].width = (uint32_t)width;
        table->pairs[entry].first = length == 2 ? value / 10 : length == 1 ? value : QN_NO_DIGIT;
        table->pairs[entry].last = (length ? value % 10 : QN_NO_DIGIT) * (QN_NO_DIGIT + 1);
    }
    for (uint32_t last = 0; last < 10; last++)
        for (uint32_t first = 0; first < 10; first++)
            table->gaps[last * (QN_NO_DIGIT + 1) + first] =
                (uint32_t)qn_tape_gap(style, '0' + last, '0' + first);
    return true;
}
