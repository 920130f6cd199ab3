#include "label/digits.h"

#define ONES(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
#define TENS(n)                                                                                              \
    ONES(n##0), ONES(n##1), ONES(n##2), ONES(n##3), ONES(n##4), ONES(n##5), ONES(n##6), ONES(n##7),          \
        ONES(n##8), ONES(n##9)
/* Each number's decimal digits, read as hexadecimal. */
const uint16_t qn_three_digits[1000] = {TENS(0x0), TENS(0x1), TENS(0x2), TENS(0x3), TENS(0x4),
                                        TENS(0x5), TENS(0x6), TENS(0x7), TENS(0x8), TENS(0x9)};

static uint32_t count_characters(const char *text) {
    uint32_t count = 0;
    for (const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text); at < end; count++)
        at += qn_utf8_decode(at, end).size;
    return count;
}

/* A separator that belongs to a script would change how the digits after it are shaped. */
static bool is_symbol(const qn_line_writer *writer, const char *separator) {
    const uint8_t *text = (const uint8_t *)separator;
    return count_characters(separator) <= 1 &&
           qn_first_table(writer->typeface, text, text + strlen(separator), NULL) ==
               writer->typeface->tables[0];
}

/* Walks the places of the longest number that a word holds, from the right. */
static void describe_format(qn_digit_table *table, const qn_number_format *format) {
    uint32_t kept = format->decimals + (format->pad_with_spaces ? 1U : format->min_digits);
    uint64_t too_large = 1;
    uint32_t next_gap = format->decimals ? format->decimals : format->group[0] ? format->group_size : 0;
    for (uint32_t place = 0, digits = 0; place < QN_SYMBOLS - 1; place++) {
        uint64_t bit = (uint64_t)1 << 4 * place;
        if (digits && digits == next_gap) {
            table->gaps |= bit;
            table->separators |= bit * (digits == format->decimals ? QN_SYMBOL_POINT : QN_SYMBOL_GROUP);
            next_gap = format->group[0] ? next_gap + format->group_size : 0;
            continue;
        }
        too_large *= 10;
        if (++digits == kept) {
            table->kept_digit = (uint64_t)1 << 4 * (kept - 1);
            table->kept_symbol = bit;
        }
    }
    table->too_large = table->kept_symbol ? too_large : 0;
    table->padded = format->pad_with_spaces ? format->decimals + (uint32_t)format->min_digits : 0;
    table->plus = format->plus;
    if (!table->gaps && format->decimals + format->min_digits == 1 && !format->plus)
        table->bare_below = QN_NINE_DIGITS;
}

static qn_digit_table *create_table(qn_context *context, const qn_number_format *format) {
    uint32_t prefix_count = count_characters(format->prefix);
    uint32_t suffix_count = count_characters(format->suffix);
    qn_digit_table *table = qn_alloc_zeroed(
        context, 1, sizeof *table + (prefix_count + suffix_count) * sizeof(qn_placed_glyph), NULL);
    if (!table)
        return NULL;
    for (size_t i = 0; i < QN_COUNT(table->steps); i++)
        table->steps[i] = table->starts[i % QN_SYMBOLS] = NAN;
    table->steps[QN_SYMBOL_END * QN_SYMBOLS + QN_SYMBOL_END] = 0;
    describe_format(table, format);
    table->prefix_count = prefix_count;
    table->suffix_count = suffix_count;
    table->affix_count = prefix_count + suffix_count;
    /* A number is written before it is checked, so an affix that is not yet learned needs quads to copy. */
    for (size_t i = 0; i < table->affix_count; i++)
        table->affixes[i].quads = table->quads[0];
    return table;
}

void qn_digits_learn(qn_line_writer *writer, const qn_number_format *format, int64_t number,
                     const qn_line_run *line) {
    if (!writer->digits && is_symbol(writer, format->group) && is_symbol(writer, format->point))
        writer->digits = create_table(writer->typeface->context, format);
    qn_digit_table *table = writer->digits;
    if (!table)
        return;
    qn_symbols spelled = qn_spell_symbols(table, number, QN_SYMBOLS - 1);
    if (spelled.count >= QN_SYMBOLS ||
        table->prefix_count + spelled.count + table->suffix_count != line->count)
        return;
    table->alone = !table->affix_count && !writer->align;
    const qn_placed_glyph *glyph = line->glyphs + table->prefix_count;
    const qn_placed_glyph *suffix = glyph + spelled.count;
    double end = table->suffix_count ? suffix->pen : line->width;
    table->starts[spelled.bits >> 60] = glyph->pen;
    for (uint64_t symbols = spelled.bits; glyph < suffix; glyph++, symbols = qn_next_symbol(symbols)) {
        table->steps[symbols >> 56] = (glyph + 1 < suffix ? glyph[1].pen : end) - glyph->pen;
        for (size_t layer = 0; layer < writer->layer_count; layer++)
            qn_put_glyph(&table->quads[layer][symbols >> 60], &glyph->quads[layer], 0, &writer->map);
    }
    memcpy(table->affixes, line->glyphs, table->prefix_count * sizeof *glyph);
    for (size_t i = 0; i < table->suffix_count; i++)
        table->affixes[table->prefix_count + i] = (qn_placed_glyph){suffix[i].pen - end, suffix[i].quads};
    table->suffix_width = line->width - end;
}

uint32_t qn_known_length(const qn_line_writer *writer, int64_t number) {
    uint32_t count =
        writer->digits ? qn_spell_symbols(writer->digits, number, QN_SYMBOLS - 1).count : QN_SYMBOLS;
    return count < QN_SYMBOLS ? count + writer->digits->affix_count : 0;
}
