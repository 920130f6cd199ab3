/* Plain numbers, the hottest path: two digits at a time from a table, with no branch on their values. */
#ifndef QN_LABEL_DIGITS_H
#define QN_LABEL_DIGITS_H

#include "base/simd.h"
#include "label/tape.h"

enum {
    QN_MOST_DIGIT_PAIRS = 5,
    QN_LEADING_PAIRS = 100, /* the entries for "00" to "99" are followed by those with no leading zeros */
    QN_NO_DIGIT = 10,
};

typedef struct qn_digit_table {
    qn_instance instances[200][2];
    struct {
        uint32_t width;
        uint16_t first; /* digit */
        uint16_t last;  /* digit, as the start of its row of gaps */
    } pairs[200];
    uint32_t gaps[(QN_NO_DIGIT + 1) * (QN_NO_DIGIT + 1)];
} qn_digit_table;

/* False unless every digit makes a tape. */
bool qn_digit_table_fill(qn_digit_table *table, const qn_tape_style *style);

/* Fills 2 * `pair_count` instances. The count is a constant at each call, so the loops unroll. */
QN_ALWAYS_INLINE void qn_write_digit_pairs(const qn_digit_table *table, uint32_t number, int32_t anchor,
                                           qn_instance *instances, const unsigned pair_count) {
    uint32_t entries[QN_MOST_DIGIT_PAIRS];
    uint32_t pens[QN_MOST_DIGIT_PAIRS];
#pragma GCC unroll 5
    for (unsigned i = pair_count - 1; i > 0; i--) {
        /* All ones if nothing is left above this pair. As a comparison, compilers make it a branch. */
        uint32_t leading = (uint32_t)(((uint64_t)number - 100) >> 32);
        entries[i] = number % 100 + (leading & QN_LEADING_PAIRS);
        number /= 100;
    }
    entries[0] = number + QN_LEADING_PAIRS;

    uint32_t pen = 0;
#pragma GCC unroll 5
    for (unsigned i = 0; i < pair_count; i++) {
        if (i > 0)
            pen += table->gaps[table->pairs[entries[i - 1]].last + table->pairs[entries[i]].first];
        pens[i] = pen;
        pen += table->pairs[entries[i]].width;
    }

    uint32_t start = qn_anchored_start((int32_t)pen, anchor);
#pragma GCC unroll 5
    for (size_t i = 0; i < pair_count; i++) {
        qn_u32x4 shift = {start + pens[i]};
        const qn_instance *pair = table->instances[entries[i]];
        qn_store16(&instances[2 * i], (qn_u8x16)((qn_u32x4)qn_load16(&pair[0]) + shift));
        qn_store16(&instances[2 * i + 1], (qn_u8x16)((qn_u32x4)qn_load16(&pair[1]) + shift));
    }
}

/* Fills `room` instances, the spare ones blank. False for a number that is not above 0 or does not fit. */
QN_ALWAYS_INLINE bool qn_write_digits(const qn_digit_table *table, int64_t number, int32_t anchor,
                                      qn_instance *instances, uint32_t room) {
    uint64_t below = (uint64_t)number - 1;
    if (room == 6 && below < 999999)
        qn_write_digit_pairs(table, (uint32_t)number, anchor, instances, 3);
    else if (room == 4 && below < 9999)
        qn_write_digit_pairs(table, (uint32_t)number, anchor, instances, 2);
    else if (room == 2 && below < 99)
        qn_write_digit_pairs(table, (uint32_t)number, anchor, instances, 1);
    else if (room == 8 && below < 99999999)
        qn_write_digit_pairs(table, (uint32_t)number, anchor, instances, 4);
    else if (room == 10 && below < UINT32_MAX)
        qn_write_digit_pairs(table, (uint32_t)number, anchor, instances, 5);
    else
        return false;
    return true;
}

#endif
