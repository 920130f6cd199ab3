/* Placed cells to instances. A plain bitmap glyph is its font's own quad; the rest come from the atlas. */
#include <string.h>

#include "base/error.h"
#include "font/atlas/atlas.h"
#include "text/composite.h"
#include "text/layout/assets.h"
#include "text/layout/layout.h"
#include "text/runs.h"
#include "text/style.h"

typedef struct qn_quad_maker {
    qn_quad_buffer buffer;
    qn_quad_buffer group; /* translucent spans, before they are faded */
    qn_quads quads;
    qn_run_sorter fills; /* what needs no painting, which lies over what does */
    QN_ARRAY(qn_paint_span) paint_spans;
    QN_ARRAY(qn_paint_glyph) paint_glyphs;
    QN_ARRAY(qn_paint_bar) paint_bars;
} qn_quad_maker;

/* Draws the part of a row that one span has. */
typedef struct span_brush {
    const qn_layout *layout;
    qn_quad_maker *maker;
    float pixel_scale;
    qn_edges edges;
    bool joins_letters;
    size_t first, end; /* the cells to draw */
    qn_quad_buffer *buffer;
    const qn_span *span;
    qn_color color; /* the span's, made opaque */
    bool has_effects;
    float size;      /* the span's, in points */
    double baseline; /* in the layout's units */
} span_brush;

/* An underline, a strike or a side of a box. Of a gradient it takes the colour at its middle. */
static void add_stroke(const span_brush *with, qn_rect rect) {
    const qn_span *span = with->span;
    const qn_typeface *typeface = span->typeface;
    qn_quad_maker *maker = with->maker;
    qn_placement placement = qn_upright_placement(1 / with->pixel_scale, (qn_point){0}, with->color);
    if (qn_has_gradient(&span->effects)) {
        float below =
            (float)((rect.y + rect.height / 2) / with->layout->scale - with->baseline) / span->ratio;
        float along = (typeface->ascent + below) / (typeface->ascent + typeface->descent);
        placement.color =
            qn_color_multiply(placement.color, qn_gradient_at(span->effects.gradient_top,
                                                              span->effects.gradient_bottom, along));
    }
    qn_sorter_add_solid(&maker->fills, &placement, qn_solid_pixels(rect, with->pixel_scale));
    qn_paint_bar bar = {rect, typeface->members[0].font, &span->effects};
    if (with->has_effects && !qn_array_push(with->layout->context, &maker->paint_bars, bar, NULL))
        maker->fills.failed = true;
}

static void add_box(const span_brush *with, double left, float advance) {
    float scale = with->layout->scale;
    float pixel = 1 / with->pixel_scale;
    float side = QN_MAX(roundf(with->size / 16 / pixel), 1) * pixel;
    float x = roundf((float)left * scale / pixel) * pixel + side;
    float width = QN_MAX(roundf(advance * scale / pixel) * pixel - 2 * side, 3 * side);
    float height = QN_MAX(roundf(with->size * 0.7F / pixel) * pixel, 3 * side);
    float y = (float)with->baseline * scale - height;
    add_stroke(with, (qn_rect){x, y, width, side});
    add_stroke(with, (qn_rect){x, y + height - side, width, side});
    add_stroke(with, (qn_rect){x, y + side, side, height - 2 * side});
    add_stroke(with, (qn_rect){x + width - side, y + side, side, height - 2 * side});
}

static void add_rules(const span_brush *with, double left, double right) {
    const qn_span *span = with->span;
    float scale = with->layout->scale;
    const qn_rule *rules[] = {span->underline ? &span->typeface->underline : NULL,
                              span->strike ? &span->typeface->strike : NULL};
    for (size_t i = 0; i < QN_COUNT(rules) && right > left; i++)
        if (rules[i])
            add_stroke(with,
                       (qn_rect){(float)left * scale,
                                 (float)(with->baseline + rules[i]->top * span->ratio) * scale,
                                 (float)(right - left) * scale, rules[i]->thickness * span->ratio * scale});
}

/* As high as the text's size, in the middle of its line. */
static void add_image(const span_brush *with, double left) {
    const qn_span *span = with->span;
    const qn_typeface *typeface = span->typeface;
    qn_pixel_rect part = span->image->part;
    float to_pixels = with->layout->scale * with->pixel_scale;
    double top = with->baseline + (typeface->descent - typeface->ascent - typeface->em) / 2 * span->ratio;
    float scale = with->size / (float)part.height;
    double to_texels = 1 / (with->pixel_scale * (double)scale);
    qn_placement placement = qn_upright_placement(scale, (qn_point){0}, QN_WHITE);
    qn_sorter_add(&with->maker->fills, span->image->texture, &placement,
                  (qn_instance){qn_texels_to_steps(round(left * to_pixels) * to_texels),
                                qn_texels_to_steps(round(top * to_pixels) * to_texels),
                                (uint16_t)(part.x * QN_TEXEL_STEPS), (uint16_t)(part.y * QN_TEXEL_STEPS),
                                (uint16_t)(part.width * QN_TEXEL_STEPS),
                                (uint16_t)(part.height * QN_TEXEL_STEPS)});
}

/* Cells of one span and member, and the left edge of each. */
typedef struct cell_stretch {
    const qn_cell *cells;
    const double *lefts;
    size_t count;
    const qn_member *member;
} cell_stretch;

/* Draws a box where there is no picture to show. Otherwise says whether the cell has a glyph to draw, and
 * gives its record if the font is a bitmap font. */
QN_ALWAYS_INLINE bool find_cell_picture(const span_brush *with, const qn_bitmap_font *font,
                                        const qn_cell *cell, double left, const qn_glyph_record **glyph) {
    if (cell->flags & QN_CELL_BLANK)
        return false;
    if (QN_LIKELY(!(cell->flags & QN_CELL_BOX))) {
        if (!font)
            return true;
        *glyph = cell->glyph == QN_FALLBACK_CODE ? font->fallback : qn_bitmap_glyph(font, cell->glyph);
        if (!(*glyph)->quad.width || !(*glyph)->quad.height)
            return false;
        if (QN_LIKELY(qn_bitmap_texture(font, *glyph)))
            return true;
    }
    if (!(cell->flags & QN_CELL_SPACE))
        add_box(with, left, cell->advance);
    return false;
}

static void add_own_quads(const span_brush *with, cell_stretch part, const qn_bitmap_font *font) {
    qn_run_sorter *sorter = &with->maker->fills;
    qn_placement placement = qn_upright_placement(with->size / part.member->em, (qn_point){0}, with->color);
    double to_texels = 1 / ((double)with->span->ratio * part.member->to_units);
    uint32_t top = (uint32_t)qn_texels_to_steps(with->baseline * to_texels) - (uint32_t)font->facts.base;
    uint32_t texture = UINT32_MAX;
    uint32_t run = 0;
    for (size_t i = 0; i < part.count; i++) {
        const qn_glyph_record *glyph;
        if (!find_cell_picture(with, font, &part.cells[i], part.lefts[i], &glyph))
            continue;
        if (glyph->texture != texture) {
            texture = glyph->texture;
            run = qn_sorter_find_run(sorter, qn_bitmap_texture(font, glyph), &placement);
        }
        qn_instance quad = glyph->quad;
        quad.x = (int32_t)((uint32_t)quad.x + (uint32_t)qn_texels_to_steps(part.lefts[i] * to_texels));
        quad.y = (int32_t)((uint32_t)quad.y + top);
        qn_sorter_put(sorter, run, quad);
    }
}

static bool list_for_painting(const span_brush *with, const qn_cell *cell, qn_point pen, qn_error *error) {
    const qn_layout *layout = with->layout;
    if (!(cell->flags & QN_CELL_LISTED))
        return qn_array_push(layout->context, &with->maker->paint_glyphs,
                             ((qn_paint_glyph){cell->glyph, pen}), error);
    for (const qn_listed_glyph *listed = &layout->listed.items[cell->glyph];; listed++) {
        qn_paint_glyph moved = {
            listed->glyph, {pen.x + listed->offset.x * with->size, pen.y + listed->offset.y * with->size}};
        if (!qn_array_push(layout->context, &with->maker->paint_glyphs, moved, error))
            return false;
        if (listed->last)
            return true;
    }
}

static bool add_painted(const span_brush *with, cell_stretch part, qn_error *error) {
    qn_quad_maker *maker = with->maker;
    float scale = with->layout->scale;
    size_t first = maker->paint_glyphs.count;
    for (size_t i = 0; i < part.count; i++) {
        const qn_cell *cell = &part.cells[i];
        const qn_glyph_record *unused;
        qn_point pen = {(float)part.lefts[i] * scale, (float)with->baseline * scale};
        /* What a clip hides is never rasterised. */
        if (pen.x > with->edges.right + with->size ||
            pen.x + cell->advance * scale < with->edges.left - with->size)
            continue;
        if (find_cell_picture(with, part.member->bitmap, cell, part.lefts[i], &unused) &&
            !list_for_painting(with, cell, pen, error))
            return false;
    }
    const qn_member *member = part.member;
    qn_paint_span span = {
        .look = {member->font, with->size, with->color, &with->span->effects, member->bold, member->italic},
        .first = (uint32_t)first,
        .count = (uint32_t)(maker->paint_glyphs.count - first),
    };
    /* The next line of the same span and font needs no new look. */
    if (maker->paint_spans.count) {
        qn_paint_span *last = &maker->paint_spans.items[maker->paint_spans.count - 1];
        if (last->look.effects == span.look.effects && last->look.font == span.look.font) {
            last->count += span.count;
            return true;
        }
    }
    return !span.count || qn_array_push(with->layout->context, &maker->paint_spans, span, error);
}

static bool draw_glyphs(const span_brush *with, const qn_cell *cells, const double *lefts, size_t count,
                        qn_error *error) {
    for (size_t first = 0, end; first < count; first = end) {
        const qn_typeface *typeface = with->span->typeface;
        end = typeface->member_count == 1 ? count : first + 1;
        while (end < count && cells[end].member == cells[first].member)
            end++;
        const qn_member *member = &typeface->members[cells[first].member];
        cell_stretch part = {cells + first, lefts + first, end - first, member};
        if (member->bitmap && !with->has_effects && !member->bold && !member->italic)
            add_own_quads(with, part, member->bitmap);
        else if (!add_painted(with, part, error))
            return false;
    }
    return true;
}

static void take_span(span_brush *with, const qn_span *span) {
    const qn_layout *layout = with->layout;
    if (span == with->span)
        return;
    with->span = span;
    with->color = qn_color_opaque(span->color);
    with->has_effects = qn_effects_any(&span->effects);
    with->size = span->size == layout->base.size ? layout->metrics.size
                                                 : span->size * layout->metrics.size / layout->base.size;
}

static bool draw_span_cells(const span_brush *with, size_t first, size_t end, qn_error *error) {
    const qn_layout *layout = with->layout;
    const qn_cell *cells = layout->cells.items;
    const double *lefts = layout->lefts.items;
    if (with->span->image)
        add_image(with, lefts[first]);
    if (!draw_glyphs(with, cells + first, lefts + first, end - first, error))
        return false;
    if (!with->span->underline && !with->span->strike)
        return true;
    with->buffer->touching = true;
    /* Cells of one bidi level are next to each other on the line. */
    for (size_t from = first, to; from < end; from = to) {
        double left = INFINITY;
        double right = -INFINITY;
        for (to = from; to < end && qn_cell_level(layout, to) == qn_cell_level(layout, from); to++) {
            left = QN_MIN(left, lefts[to]);
            right = QN_MAX(right, lefts[to] + cells[to].advance);
        }
        add_rules(with, left, right);
    }
    return true;
}

static bool add_suffix(span_brush *with, const qn_row *row, qn_error *error) {
    const qn_layout *layout = with->layout;
    const uint8_t *suffix = (const uint8_t *)row->suffix;
    size_t length = strlen(row->suffix);
    qn_decoded mark = qn_utf8_decode(suffix, suffix + length);
    qn_cell cell;
    if (!qn_extra_cell(layout, mark.code, qn_suffix_model(row), &cell, error))
        return false;
    take_span(with, qn_span_at(layout, qn_suffix_model(row)));
    for (size_t i = 0; i < length / mark.size; i++) {
        double inset = (double)i * (cell.advance + layout->letter_spacing);
        double left = qn_row_right_to_left(layout, row) ? inset : row->width - cell.advance - inset;
        if (!draw_glyphs(with, &cell, &(double){row->left + left}, 1, error))
            return false;
    }
    return true;
}

static bool draw_row(span_brush *with, const qn_row *row, qn_error *error) {
    const qn_layout *layout = with->layout;
    const qn_cell *cells = layout->cells.items;
    size_t start = QN_MAX(row->first, with->first);
    size_t shown = QN_MIN(row->end, with->end);
    while (shown > start && cells[shown - 1].offset >= layout->hidden_from)
        shown--;
    with->baseline = row->top + row->ascent;
    for (size_t first = start, end; first < shown; first = end) {
        take_span(with, qn_span_at(layout, first));
        end = QN_MIN(qn_span_end(layout, with->span), shown);
        if (!draw_span_cells(with, first, end, error))
            return false;
    }
    size_t model = qn_suffix_model(row);
    return !*row->suffix || model < with->first || model >= with->end ||
           cells[row->end].offset > layout->hidden_from || add_suffix(with, row, error);
}

/* A clip cuts only the sides that the text passes, so the effects of one that fits stay whole. */
static qn_edges clip_edges(const qn_layout *layout) {
    qn_edges edges = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const float slack = 1e-3F;
    qn_size box = layout->metrics.box;
    for (size_t i = 0; layout->style.fit == QN_FIT_CLIP && i < layout->rows.count; i++) {
        const qn_line *line = &layout->lines.items[i];
        edges.left = line->x < -slack ? 0 : edges.left;
        edges.top = line->y < -slack ? 0 : edges.top;
        edges.right = line->x + line->width > box.width + slack ? box.width : edges.right;
        edges.bottom = line->y + line->height > box.height + slack ? box.height : edges.bottom;
    }
    return edges;
}

/* Appends the brush's cells to `buffer`, opaque. `*row` moves on to the first that may hold them. */
static bool draw_cells(span_brush *with, size_t *row, qn_quad_buffer *buffer, qn_error *error) {
    const qn_layout *layout = with->layout;
    const qn_row *rows = layout->rows.items;
    qn_quad_maker *maker = with->maker;
    maker->paint_spans.count = maker->paint_glyphs.count = maker->paint_bars.count = 0;
    qn_sorter_reset(&maker->fills, layout->context);
    with->buffer = buffer;
    while (*row < layout->rows.count && rows[*row].end < with->first)
        ++*row;
    for (size_t i = *row; i < layout->rows.count && rows[i].first < with->end; i++) {
        const qn_line *line = &layout->lines.items[i];
        if (line->y < with->edges.bottom && line->y + line->height > with->edges.top &&
            !draw_row(with, &rows[i], error))
            return false;
    }
    qn_paint_job job = {maker->paint_spans.items, maker->paint_glyphs.items, maker->paint_bars.items,
                        maker->paint_spans.count, maker->paint_bars.count,   with->pixel_scale};
    bool made = (!(job.span_count + job.bar_count) || qn_paint_text(layout->context, &job, buffer, error)) &&
                qn_sorter_flush(&maker->fills, buffer, error);
    buffer->touching |= buffer->on_pixels && with->joins_letters;
    return made;
}

/* Neighbouring spans of one alpha are drawn together, and then faded as one. */
static bool make_quads(qn_layout *layout, float scale, qn_error *error) {
    qn_quad_maker *maker = layout->maker;
    span_brush with = {layout, maker, scale, .edges = clip_edges(layout),
                       .joins_letters = qn_layout_joins_letters(layout)};
    const qn_span *last = layout->spans + layout->span_count;
    size_t row = 0;
    for (const qn_span *span = layout->spans; span < last; with.first = with.end) {
        uint8_t alpha = span->color.a;
        while (span < last && span->color.a == alpha)
            span++;
        with.end = span < last ? span->first : SIZE_MAX;
        bool opaque = alpha == UINT8_MAX;
        if (alpha && (!draw_cells(&with, &row, opaque ? &maker->buffer : &maker->group, error) ||
                      (!opaque && !qn_quads_add_faded(layout->context, &maker->buffer, &maker->group, alpha,
                                                      scale, error))))
            return false;
    }
    if (layout->style.fit == QN_FIT_CLIP)
        qn_quads_cut(&maker->buffer, with.edges);
    return true;
}

void qn_quads_drop(qn_layout *layout, bool keep_memory) {
    qn_quad_maker *maker = layout->maker;
    if (!maker)
        return;
    qn_quad_buffer_clear(&maker->buffer);
    qn_quad_buffer_clear(&maker->group);
    if (keep_memory)
        return;
    qn_sorter_free(&maker->fills);
    qn_quad_buffer_free(layout->context, &maker->buffer);
    qn_quad_buffer_free(layout->context, &maker->group);
    qn_array_free(layout->context, &maker->paint_spans);
    qn_array_free(layout->context, &maker->paint_glyphs);
    qn_array_free(layout->context, &maker->paint_bars);
    qn_free(layout->context, maker);
}

qn_quad_buffer *qn_layout_opaque_quads(qn_layout *layout, float scale, qn_error *error) {
    if (!qn_place(layout, error) ||
        (!layout->maker && !(layout->maker = qn_new(layout->context, qn_quad_maker, error))))
        return NULL;
    qn_quads_drop(layout, true);
    return make_quads(layout, scale, error) ? &layout->maker->buffer : NULL;
}

const qn_quads *qn_layout_quads(qn_layout *layout, const qn_quad_options *options, qn_error *error) {
    qn_quad_options given = options ? *options : (qn_quad_options){0};
    float scale = given.scale > 0 ? given.scale : qn_context_scale(layout->context);
    qn_quad_buffer *buffer = qn_layout_opaque_quads(layout, scale, error);
    if (!buffer)
        return NULL;
    uint8_t alpha = qn_style_color(&layout->style).a;
    bool translucent = given.translucent || alpha < UINT8_MAX || buffer->see_through;
    if (translucent && !qn_quads_flatten(layout->context, buffer, scale, error))
        return NULL;
    for (size_t i = 0; alpha < UINT8_MAX && i < buffer->runs.count; i++)
        buffer->runs.items[i].placement.color = qn_color_fade(buffer->runs.items[i].placement.color, alpha);
    layout->maker->quads = (qn_quads){
        .runs = buffer->runs.items,
        .instances = buffer->instances.items,
        .sprites = buffer->sprites.items,
        .run_count = (uint32_t)buffer->runs.count,
        .instance_count = (uint32_t)buffer->instances.count,
        .sprite_count = (uint32_t)buffer->sprites.count,
        .layered = buffer->layered,
        .overlaps = buffer->layered || buffer->touching,
        .on_pixels = buffer->on_pixels,
    };
    return &layout->maker->quads;
}

void qn_layout_surrender_sprites(qn_layout *layout) {
    layout->maker->buffer.sprites.count = 0;
}

bool qn_layout_draw(qn_layout *layout, qn_draw_list *list, const qn_transform *transform, qn_error *error) {
    const qn_quads *quads = qn_layout_quads(layout, NULL, error);
    if (!quads || !qn_draw_hold_sprites(list, quads->sprites, quads->sprite_count, error))
        return false;
    qn_transform box = transform ? *transform : QN_IDENTITY;
    if (quads->on_pixels)
        qn_snap_to_pixels(&box, qn_context_scale(layout->context));
    for (size_t index = 0; index < quads->run_count; index++) {
        const qn_quad_run *run = &quads->runs[index];
        qn_placement placement = run->placement;
        placement.transform = qn_transform_compose(&box, &placement.transform);
        if (!qn_draw_instances(list, run->texture, layout->style.blend, &placement,
                               quads->instances + run->first, run->count, error))
            return false;
    }
    return true;
}
