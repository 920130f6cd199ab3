#include "label/line.h"

/* Whether a short text of known glyphs is only those glyphs, in the place that an empty one has. */
static bool has_plain_lines(const qn_layout *empty) {
    const qn_text_style *style = &empty->style;
    bool too_high =
        empty->metrics.size != empty->base.size || empty->height > qn_box_room(style->height, empty->scale);
    /* Where the pen can go backward, a line may pass its box and still end within it. */
    bool may_turn_back = style->letter_spacing < 0 && qn_style_wraps(style);
    return !style->underline && !style->strike && !may_turn_back &&
           (style->fit == QN_FIT_OVERFLOW || !too_high);
}

bool qn_line_writer_prepare(qn_line_writer *writer, const qn_text_style *style, bool faded,
                            qn_anchor_grid grid, qn_layout *layout, qn_text_painter *painter,
                            qn_error *error) {
    qn_glyph_runs runs;
    if (!qn_layout_text(layout, style, "", 0, error) || !qn_layout_runs(layout, &runs, error))
        return false;
    qn_glyph_cache *cache = qn_span_cache(painter, &runs, &layout->base, faded, error);
    if (!cache)
        return false;
    cache->users++;
    const qn_member_plan *plan = cache->first_plan;
    double baseline = layout->rows.items->top + layout->rows.items->ascent;
    float farthest = QN_FARTHEST_TEXEL / 2 * plan->texel;
    bool is_plain = has_plain_lines(layout) && QN_MAX(style->width, style->height) < farthest;
    *writer = (qn_line_writer){
        .map = qn_pen_map_of(plan, runs.scale, baseline),
        .limit = is_plain ? qn_box_room(style->width > 0 ? style->width : farthest, runs.scale) : -1,
        .cache = cache,
        .typeface = layout->base.typeface,
        .layer_count = cache->layer_count,
        .letter_spacing = layout->letter_spacing,
        .box_width = style->width / runs.scale,
        .align = style->width > 0 ? (uint8_t)style->align : 0,
        .is_bitmap = layout->base.typeface->members[0].bitmap,
        .markup = style->markup,
        .scale = runs.scale,
        .box = {style->width, layout->metrics.box.height},
        .grid = grid,
        .steps_per_point = plan->layers.texels_per_point * QN_POSITION_STEPS,
    };
    for (size_t i = 0; i < cache->layer_count; i++)
        writer->placements[i] = qn_layer_placement(plan, cache->layers[i], (float)baseline * runs.scale);
    return true;
}

void qn_line_writer_reset(qn_context *context, qn_line_writer *writer) {
    if (writer->cache)
        writer->cache->users--;
    qn_free(context, writer->digits);
    writer->cache = NULL;
    writer->digits = NULL;
}

bool qn_shape_line(const qn_line_writer *writer, const char *text, size_t length, qn_line_run *line) {
    const uint8_t *at = (const uint8_t *)text;
    const uint8_t *end = at + length;
    if (!writer->cache || length > QN_LONGEST_LINE ||
        (writer->markup && (memchr(text, '<', length) || memchr(text, '&', length))))
        return false;
    const qn_char_table *table = qn_first_table(writer->typeface, at, end, NULL);
    if (!table)
        return false;
    const qn_glyph_table glyphs = writer->cache->glyphs;
    const float spacing = writer->letter_spacing;
    const qn_char_entry *entry = qn_unknown_page;
    const _Atomic float *gaps = table->gaps[QN_NO_PAIRS];
    qn_placed_glyph *next = line->glyphs;
    double pen = length ? -spacing : 0;
    while (at < end) {
        qn_decoded decoded = qn_utf8_decode(at, end);
        entry = qn_char_peek(table, decoded.code);
        uint32_t status = qn_entry_status(entry);
        if (QN_UNLIKELY((status | QN_ENTRY_HAS_SCRIPT) !=
                        (QN_ENTRY_KNOWN | QN_ENTRY_PLAIN | QN_ENTRY_HAS_SCRIPT))) {
            if (!status || entry->table == table->index)
                return false;
            table = table->typeface->tables[entry->table];
            gaps = table->gaps[QN_NO_PAIRS];
            continue;
        }
        const qn_instance *quads = qn_regular_glyph(&glyphs, qn_glyph_id_of(entry));
        if (QN_UNLIKELY(!quads))
            return false;
        /* A pair that is unknown or tied has no finite gap, which leaves the line with no finite width. */
        double gap = qn_gap_peek(gaps, entry) + spacing;
        *next++ = (qn_placed_glyph){pen + gap, quads};
        pen += gap + entry->advance;
        gaps = table->gaps[entry->row];
        at += decoded.size;
    }
    line->count = (uint32_t)(next - line->glyphs);
    line->width = pen;
    return qn_line_fits(writer, pen) && !(entry->flags & QN_CELL_SPACE);
}
