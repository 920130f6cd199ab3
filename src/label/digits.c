#include "label/digits.h"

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
    table->format = *format;
    table->is_plain = !format->decimals && format->min_digits == 1 && !format->group[0];
    table->prefix_count = prefix_count;
    table->suffix_count = suffix_count;
    return table;
}

void qn_digits_learn(qn_context *context, qn_line_writer *writer, const qn_number_format *format,
                     int64_t number, const qn_line_run *line) {
    if (!writer->digits && is_symbol(writer, format->group) && is_symbol(writer, format->point))
        writer->digits = create_table(context, format);
    qn_digit_table *table = writer->digits;
    qn_symbols spelled = qn_spell_symbols(format, false, number, QN_SYMBOLS - 1);
    if (!table || spelled.count >= QN_SYMBOLS ||
        table->prefix_count + spelled.count + table->suffix_count != line->count)
        return;
    const qn_placed_glyph *glyph = line->glyphs + table->prefix_count;
    const qn_placed_glyph *suffix = glyph + spelled.count;
    double end = table->suffix_count ? suffix->pen : line->width;
    table->starts[spelled.bits >> 60] = glyph->pen;
    for (uint64_t symbols = spelled.bits; glyph < suffix; glyph++, symbols = qn_next_symbol(symbols)) {
        table->steps[symbols >> 56] = (glyph + 1 < suffix ? glyph[1].pen : end) - glyph->pen;
        for (size_t layer = 0; layer < writer->layer_count; layer++)
            table->quads[layer][symbols >> 60] = glyph->quads[layer];
    }
    memcpy(table->affixes, line->glyphs, table->prefix_count * sizeof *glyph);
    for (size_t i = 0; i < table->suffix_count; i++)
        table->affixes[table->prefix_count + i] = (qn_placed_glyph){suffix[i].pen - end, suffix[i].quads};
    table->suffix_width = line->width - end;
}
