/* The line writer's inner loop for numbers. A number is spelled as 4-bit symbols in one 64-bit word. Each
 * pair of symbols indexes a table of pen advances, learned from the numbers that were shaped as text. So a
 * number needs no text, and takes no branch on its digits. */
#ifndef QN_LABEL_DIGITS_H
#define QN_LABEL_DIGITS_H

#include "label/line.h"
#include "label/number.h"

enum {
    QN_SYMBOL_GROUP = 10, /* after the digits */
    QN_SYMBOL_POINT,
    QN_SYMBOL_MINUS,
    QN_SYMBOL_PLUS,
    QN_SYMBOL_SPACE,
    QN_SYMBOL_END,
    QN_SYMBOLS,
};

typedef struct qn_symbols {
    uint64_t bits;  /* the first is highest, and QN_SYMBOL_END fills the rest */
    uint32_t count; /* QN_SYMBOLS or more if they do not fit */
} qn_symbols;

typedef struct qn_digit_table {
    double steps[QN_SYMBOLS * QN_SYMBOLS]; /* from the pen of a symbol to the next one's; NaN until known */
    double starts[QN_SYMBOLS];             /* the pen of a number's first symbol, after the prefix */
    qn_instance quads[QN_LAYER_COUNT][QN_SYMBOLS]; /* on the baseline */
    /* The format: */
    uint64_t bare_below; /* the numbers below this, from 0, are nothing but their digits */
    uint64_t too_large;  /* numbers from this up have more symbols than a word holds */
    /* In these four, a place is four bits, counted from the right. */
    uint64_t separators;  /* each group or point symbol, in its place */
    uint64_t gaps;        /* a 1 in the place of each separator */
    uint64_t kept_digit;  /* a 1 in the highest place that shows even a zero, before separators go in */
    uint64_t kept_symbol; /* that place after they go in */
    uint32_t padded;      /* spaces make a number up to so many digits */
    bool plus;
    bool alone; /* see qn_write_number */
    uint32_t prefix_count, suffix_count, affix_count;
    double suffix_width;
    qn_placed_glyph affixes[]; /* the prefix, and then the suffix from its own first pen */
} qn_digit_table;

#define QN_NINE_DIGITS 1000000000

extern const uint16_t qn_three_digits[1000];

/* Binary-coded decimal, of a value below QN_NINE_DIGITS. */
QN_ALWAYS_INLINE uint64_t qn_nine_digits(uint32_t value) {
    uint32_t thousands = value / 1000;
    uint32_t millions = value / 1000000;
    return (uint64_t)qn_three_digits[millions] << 24 |
           (uint64_t)qn_three_digits[thousands - millions * 1000] << 12 |
           qn_three_digits[value - thousands * 1000];
}

/* Drops the leading zeros that lie above the bit `kept`, and the separators among them. */
QN_ALWAYS_INLINE qn_symbols qn_trim_symbols(uint64_t digits, uint64_t separators, uint64_t kept) {
    uint32_t zeros = (uint32_t)__builtin_clzll(digits | kept) & 60;
    return (qn_symbols){~(~(digits | separators) << zeros), QN_SYMBOLS - zeros / 4};
}

QN_ALWAYS_INLINE qn_symbols qn_prepend_symbol(qn_symbols symbols, uint64_t symbol) {
    return (qn_symbols){symbol << 60 | symbols.bits >> 4, symbols.count + 1};
}

/* Only so many `places` get their separators, so that a number's own length decides no branch. */
QN_ALWAYS_INLINE qn_symbols qn_spell_symbols(const qn_digit_table *table, int64_t number, size_t places) {
    if (QN_LIKELY((uint64_t)number < table->bare_below))
        return qn_trim_symbols(qn_nine_digits((uint32_t)number), 0, 1);
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    if (QN_UNLIKELY(magnitude >= table->too_large))
        return (qn_symbols){0, QN_SYMBOLS};
    uint64_t digits = QN_LIKELY(magnitude < QN_NINE_DIGITS)
                          ? qn_nine_digits((uint32_t)magnitude)
                          : qn_nine_digits((uint32_t)(magnitude / QN_NINE_DIGITS)) << 36 |
                                qn_nine_digits((uint32_t)(magnitude % QN_NINE_DIGITS));
    uint32_t shown = table->padded ? qn_trim_symbols(digits, 0, table->kept_digit).count : 0;
    for (uint64_t gaps = table->gaps & (((uint64_t)1 << 4 * (places % QN_SYMBOLS)) - 1); gaps;
         gaps &= gaps - 1)
        digits += (digits & (0 - (gaps & (0 - gaps)))) * 15; /* those left of the gap move up a place */
    qn_symbols spelled = qn_trim_symbols(digits, table->separators, table->kept_symbol);
    if (number < 0 || (table->plus && number))
        spelled = qn_prepend_symbol(spelled, number < 0 ? QN_SYMBOL_MINUS : QN_SYMBOL_PLUS);
    for (; shown < table->padded; shown++)
        spelled = qn_prepend_symbol(spelled, QN_SYMBOL_SPACE);
    return spelled;
}

/* How many glyphs a number has, or 0 if the table cannot tell. */
uint32_t qn_known_length(const qn_line_writer *writer, int64_t number);
/* Learns from the line that a number was shaped to. If memory runs out, numbers are only slower. */
void qn_digits_learn(qn_line_writer *writer, const qn_number_format *format, int64_t number,
                     const qn_line_run *line);

QN_ALWAYS_INLINE uint64_t qn_next_symbol(uint64_t symbols) {
    return symbols << 4 | symbols >> 60;
}

/* Writes one layer of `count` symbols, and returns the pen after the last. */
QN_ALWAYS_INLINE double qn_put_symbols(qn_instance *to, size_t count, const qn_digit_table *table,
                                       size_t layer, uint64_t symbols, double pen, const qn_pen_map *map) {
    const char *quads = (const char *)table->quads[layer];
    qn_pen_map along = *map;
    along.origin = (qn_u32x4){0};
    symbols = qn_next_symbol(symbols);
    do {
        symbols = qn_next_symbol(symbols);
        qn_put_glyph(to++, (const qn_instance *)(quads + (symbols & 0xF0)), pen, &along);
        pen += table->steps[(uint8_t)symbols];
    } while (--count);
    return pen;
}

/* Fills `room` instances for each layer. False if the table does not know the number, or the room is too
 * small; the instances may then hold anything. With `alone` it takes only a number that has no prefix or
 * suffix and starts at 0, so that the compiler leaves all that out. */
QN_ALWAYS_INLINE bool qn_write_number(const qn_line_writer *writer, int64_t number, const float *anchor,
                                      qn_instance *instances, size_t room, bool alone) {
    const qn_digit_table *table = writer->digits;
    if (QN_UNLIKELY(!table || (alone && (anchor || !table->alone))))
        return false;
    size_t places = alone ? room : room - table->affix_count;
    qn_symbols spelled = qn_spell_symbols(table, number, places);
    if (QN_UNLIKELY(places >= QN_SYMBOLS || spelled.count > places))
        return false;
    qn_pen_map map = writer->map;
    double start = 0;
    double first = !alone && table->prefix_count ? table->starts[spelled.bits >> 60] : 0;
    if (!alone && (anchor || writer->align)) {
        double width = first + table->suffix_width;
        uint64_t symbols = spelled.bits;
        for (size_t i = 0; i < places; i++, symbols = qn_next_symbol(symbols))
            width += table->steps[symbols >> 56];
        start = qn_line_start(writer, width, anchor, &map);
        first += start;
    }
    qn_instance *digits = alone ? instances : instances + table->prefix_count;
    double pen = qn_put_symbols(digits, places, table, 0, spelled.bits, first, &map);
    for (size_t layer = 1; QN_UNLIKELY(layer < writer->layer_count); layer++)
        qn_put_symbols(digits + layer * room, places, table, layer, spelled.bits, first, &map);
    for (size_t layer = 0; places < room && layer < writer->layer_count; layer++) {
        qn_put_glyphs(instances + layer * room, table->affixes, table->prefix_count, layer, start, &map);
        qn_put_glyphs(digits + layer * room + places, table->affixes + table->prefix_count,
                      table->suffix_count, layer, pen, &map);
    }
    return qn_line_fits(writer, alone ? pen : pen - start + table->suffix_width);
}

#endif
