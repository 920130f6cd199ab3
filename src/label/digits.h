/* The line writer's inner loop for numbers. A number is spelled as symbols of four bits in one word, and each
 * two of those index a table of what the line writer found for them before. So a number needs no text, and
 * takes no branch on its digits. */
#ifndef QN_LABEL_DIGITS_H
#define QN_LABEL_DIGITS_H

#include "label/line.h"
#include "label/number.h"

typedef struct qn_digit_table {
    /* From the pen of one symbol, in the high four bits, to that of the next. NaN where it is not yet known.
     */
    double steps[QN_SYMBOLS * QN_SYMBOLS];
    double starts[QN_SYMBOLS]; /* the pen of a number's first symbol, after the prefix */
    qn_instance quads[QN_LAYER_COUNT][QN_SYMBOLS];
    qn_number_format format;
    bool is_plain; /* the format has nothing but a sign and digits */
    uint32_t prefix_count, suffix_count;
    double suffix_width;
    qn_placed_glyph affixes[]; /* the prefix, and then the suffix from its own first pen */
} qn_digit_table;

/* Takes note of the line that a number was shaped to. Without the memory for that, numbers are merely slower.
 */
void qn_digits_learn(qn_context *context, qn_line_writer *writer, const qn_number_format *format,
                     int64_t number, const qn_line_run *line);

QN_ALWAYS_INLINE uint64_t qn_next_symbol(uint64_t symbols) {
    return symbols << 4 | symbols >> 60;
}

/* As qn_write_line. False if the table does not know the number, or the room is too small; the instances may
 * then hold anything. */
QN_ALWAYS_INLINE bool qn_write_number(const qn_line_writer *writer, int64_t number, float anchor,
                                      qn_instance *instances, uint32_t room) {
    const qn_digit_table *table = writer->digits;
    if (!table)
        return false;
    uint32_t affixes = table->prefix_count + table->suffix_count;
    uint32_t places = room - affixes;
    if (places >= QN_SYMBOLS)
        return false;
    qn_symbols spelled = qn_spell_symbols(&table->format, table->is_plain, number, places);
    if (spelled.count > places)
        return false;
    qn_pen_map map = writer->map;
    double start = 0;
    double first = table->starts[spelled.bits >> 60];
    if (anchor != 0 || writer->align) {
        double width = first + table->suffix_width;
        uint64_t symbols = spelled.bits;
        for (uint32_t i = 0; i < places; i++, symbols = qn_next_symbol(symbols))
            width += table->steps[symbols >> 56];
        start = qn_line_start(writer, width, anchor, &map);
        first += start;
    }
    double pen;
    size_t layer = 0;
    do {
        qn_instance *digits = instances + table->prefix_count;
        const qn_instance *quads = table->quads[layer];
        uint64_t symbols = spelled.bits;
        pen = first;
        for (uint32_t i = 0; i < places; i++, symbols = qn_next_symbol(symbols)) {
            qn_put_glyph(&digits[i], &quads[symbols >> 60], pen, &map);
            pen += table->steps[symbols >> 56];
        }
        if (affixes) {
            qn_put_glyphs(instances, table->affixes, table->prefix_count, layer, start, &map);
            qn_put_glyphs(digits + places, table->affixes + table->prefix_count, table->suffix_count, layer,
                          pen, &map);
        }
        instances += room;
    } while (++layer < writer->layer_count);
    return qn_line_fits(writer, pen - start + table->suffix_width);
}

#endif
