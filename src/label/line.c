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
