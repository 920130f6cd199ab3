/* Plain numbers, the hottest path: two characters at a time from a table, with no branch on their values. */
#ifndef QN_LABEL_DIGITS_H
#define QN_LABEL_DIGITS_H

#include "base/simd.h"
#include "label/tape.h"

enum {
    QN_MOST_DIGIT_PAIRS = 5,
    QN_PAIR_ENTRIES = 100,
    QN_NUMBER_SYMBOLS = 13, /* ten digits, two signs, and nothing */
};

/* The entries for "00" to "99" are followed by a set for the start of a number above 0, one for a number
 * below, and a blank. With a sign, such a set runs "-", "-1" to "-9", then "10" to "99". */
enum {
    QN_POSITIVE_STARTS = QN_PAIR_ENTRIES,
    QN_NEGATIVE_STARTS = 2 * QN_PAIR_ENTRIES,
    QN_BLANK_PAIR = 3 * QN_PAIR_ENTRIES,
};

typedef struct qn_digit_table {
    qn_instance instances[QN_BLANK_PAIR + 1][2];
    struct {
        uint32_t width;
        uint16_t first; /* symbol */
        uint16_t last;  /* symbol, as the start of its row of gaps */
    } pairs[QN_BLANK_PAIR + 1];
    uint32_t gaps[QN_NUMBER_SYMBOLS * QN_NUMBER_SYMBOLS];
    /* The largest magnitude that fits so many pairs, above 0 and below it; 0 if the font lacks the sign. */
    uint32_t largest[QN_MOST_DIGIT_PAIRS + 1][2];
} qn_digit_table;

/* False unless every digit makes a tape. */
bool qn_digit_table_fill(qn_digit_table *table, const qn_tape_glyphs *glyphs, bool with_plus);

/* All ones, or 0. Written as a comparison, compilers would make it a branch. */
static inline uint32_t qn_mask_if_below(uint32_t value, uint32_t bound) {
    return (uint32_t)(((uint64_t)value - bound) >> 32);
}

/* Fills 2 * `pair_count` instances. The count is a constant at each call, so the loops unroll. */
QN_ALWAYS_INLINE void qn_write_digit_pairs(const qn_digit_table *table, uint32_t magnitude, uint32_t starts,
                                           int32_t anchor, qn_instance *instances,
                                           const unsigned pair_count) {
    uint32_t entries[QN_MOST_DIGIT_PAIRS];
    uint32_t pens[QN_MOST_DIGIT_PAIRS];
    QN_UNROLL
    for (unsigned i = pair_count - 1; i > 0; i--) {
        entries[i] = magnitude % 100 + (qn_mask_if_below(magnitude, 100) & starts);
        /* A pair with one digit or none has taken the sign, so the rest are blank. */
        starts += qn_mask_if_below(magnitude, 10) & (QN_BLANK_PAIR - starts);
        magnitude /= 100;
    }
    entries[0] = magnitude + starts;

    uint32_t pen = 0;
    QN_UNROLL
    for (unsigned i = 0; i < pair_count; i++) {
        if (i > 0)
            pen += table->gaps[table->pairs[entries[i - 1]].last + table->pairs[entries[i]].first];
        pens[i] = pen;
        pen += table->pairs[entries[i]].width;
    }

    uint32_t start = qn_anchored_start((int32_t)pen, anchor);
    QN_UNROLL
    for (unsigned i = 0; i < pair_count; i++, instances += 2) {
        qn_u32x4 shift = {start + pens[i]};
        const qn_instance *pair = table->instances[entries[i]];
        qn_store16(&instances[0], (qn_u8x16)((qn_u32x4)qn_load16(&pair[0]) + shift));
        qn_store16(&instances[1], (qn_u8x16)((qn_u32x4)qn_load16(&pair[1]) + shift));
    }
}

/* Fills `room` instances, an even count, leaving the spare ones blank. False for 0, or a number that does not
 * fit. */
QN_ALWAYS_INLINE bool qn_write_digits(const qn_digit_table *table, int64_t number, int32_t anchor,
                                      qn_instance *instances, uint32_t room) {
    uint64_t negative = (uint64_t)number >> 63;
    uint64_t magnitude = ((uint64_t)number ^ -negative) + negative;
    if (room > 2 * QN_MOST_DIGIT_PAIRS || magnitude - 1 >= table->largest[room / 2][negative])
        return false;
    uint32_t starts = (uint32_t)(QN_POSITIVE_STARTS + negative * QN_PAIR_ENTRIES);
    if (room == 6)
        qn_write_digit_pairs(table, (uint32_t)magnitude, starts, anchor, instances, 3);
    else if (room == 4)
        qn_write_digit_pairs(table, (uint32_t)magnitude, starts, anchor, instances, 2);
    else if (room == 8)
        qn_write_digit_pairs(table, (uint32_t)magnitude, starts, anchor, instances, 4);
    else if (room == 2)
        qn_write_digit_pairs(table, (uint32_t)magnitude, starts, anchor, instances, 1);
    else
        qn_write_digit_pairs(table, (uint32_t)magnitude, starts, anchor, instances, 5);
    return true;
}

#endif
