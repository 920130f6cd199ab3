#include "text/figures.h"

#include "base/geometry.h"
#include "font/atlas/sprite.h"
#include "text/composite.h"
#include "text/layout/layout.h"
#include "text/runs.h"
#include "text/strips.h"
#include "text/style.h"

#define LONGEST_STEP 0x1p20 /* in an instance's steps, so that no pen overflows */

#define RETRY_EVERY 256 /* texts that found no strips, since room may have come free */

/* In place of a step from one pen to the next: */
#define UNKNOWN 0.0
#define REFUSED (-1.0)

struct qn_figures {
    /* By first figure and second, in the layout's units. One to QN_NO_FIGURE is the last figure's advance. */
    double steps[QN_FIGURES + 1][QN_FIGURES + 1];
    /* A bit for each second figure with which a rule of the font may begin or go on. */
    uint64_t ties[QN_FIGURES];
    qn_figure all[QN_FIGURES + 1];
    uint32_t count;
    char sample[(2 + QN_FIGURES - QN_COMMON_FIGURES) * 5];
    double steps_per_unit, rounding; /* from a pen to an instance's position, */
    int32_t grid;                    /* which this mask then moves to a whole pixel if it must lie on one */

    qn_context *context;
    const qn_text_style *style;
    float scale, points_per_unit, height;
    qn_quad_run layers[QN_LAYER_COUNT]; /* as the first figure with ink had them */
    uint32_t layer_count;
    bool layered, see_through, on_pixels, any_ties;
    qn_strips *strips;
    uint32_t strips_wanted;

    qn_quads quads;
    qn_quad_run runs[QN_LAYER_COUNT];
    qn_instance instances[QN_LAYER_COUNT * QN_MOST_FIGURES];
};

/* A text as figures, which ends with QN_NO_FIGURE. */
typedef struct figure_text {
    uint32_t indices[QN_MOST_FIGURES + 1];
    uint32_t count;
} figure_text;

/* QN_NO_FIGURE if it is none. */
static uint32_t index_of(const qn_figures *figures, uint32_t code) {
    if (QN_LIKELY(code - QN_FIRST_FIGURE < QN_COMMON_FIGURES))
        return code - QN_FIRST_FIGURE;
    for (uint32_t index = QN_COMMON_FIGURES; index < figures->count; index++)
        if (figures->all[index].code == code)
            return index;
    return QN_NO_FIGURE;
}

bool qn_style_allows_figures(const qn_text_style *style) {
    return style->width == 0 && style->height == 0 && !style->markup && !style->underline && !style->strike;
}

qn_figures *qn_figures_create(qn_context *context, const qn_text_style *style, float scale) {
    qn_figures *figures = qn_new(context, qn_figures, NULL);
    if (!figures)
        return NULL;
    figures->context = context;
    figures->style = style;
    figures->scale = scale;
    for (; figures->count < QN_COMMON_FIGURES; figures->count++)
        figures->all[figures->count].code = QN_FIRST_FIGURE + figures->count;
    return figures;
}

void qn_figures_adopt(qn_figures *figures, const char *text) {
    const uint8_t *end = (const uint8_t *)text + strlen(text);
    for (const uint8_t *at = (const uint8_t *)text; at < end && figures->count < QN_FIGURES;) {
        qn_decoded next = qn_utf8_decode(at, end);
        if (index_of(figures, next.code) == QN_NO_FIGURE)
            figures->all[figures->count++].code = next.code;
        at += next.size;
    }
}

void qn_figures_destroy(qn_figures *figures) {
    if (!figures)
        return;
    qn_strips_destroy(figures->strips);
    for (qn_figure *figure = figures->all; figure < figures->all + QN_FIGURES; figure++)
        qn_sprites_drop(figure->sprites, figure->sprite_count);
    qn_free(figures->context, figures);
}

/* ---- Learning from the layout. What fails is refused, and so left to the layout, which reports it. ---- */

/* False unless the font has each figure, and shapes no run of them whole. */
static bool lay_figures(const qn_figures *figures, qn_layout *layout, const char *text, size_t length) {
    return qn_layout_text(layout, figures->style, text, length, NULL) && !layout->needs;
}

static size_t spell_figure(const qn_figures *figures, uint32_t index, char *text) {
    return index == QN_NO_FIGURE ? 0 : qn_utf8_encode(figures->all[index].code, text);
}

/* Lays out one figure or two. Any adopted ones follow unseen, to lend them their script. */
static bool lay_sample(qn_figures *figures, qn_layout *layout, uint32_t first, uint32_t second) {
    char *text = figures->sample;
    size_t shown = spell_figure(figures, first, text);
    shown += spell_figure(figures, second, text + shown);
    size_t length = shown;
    for (uint32_t index = QN_COMMON_FIGURES; index < figures->count; index++) {
        text[length++] = ' ';
        length += spell_figure(figures, index, text + length);
    }
    bool laid = lay_figures(figures, layout, text, length);
    layout->hidden_from = (uint32_t)shown;
    return laid;
}

static double step_after(const qn_layout *layout, size_t cell) {
    return (double)layout->cells.items[cell].advance + layout->cells.items[cell + 1].gap;
}

static void adopt_layers(qn_figures *figures, const qn_layout *layout, const qn_quad_buffer *buffer) {
    figures->layer_count = (uint32_t)buffer->runs.count;
    memcpy(figures->layers, buffer->runs.items, buffer->runs.count * sizeof *figures->layers);
    figures->layered = buffer->layered;
    figures->see_through = buffer->see_through || qn_style_color(figures->style).a < UINT8_MAX;
    figures->on_pixels = buffer->on_pixels;
    figures->points_per_unit = layout->scale;
    figures->height = layout->metrics.box.height;
    double texels_per_point =
        buffer->on_pixels ? figures->scale : 1 / (double)figures->layers->placement.transform.a;
    figures->steps_per_unit = layout->scale * texels_per_point * QN_POSITION_STEPS;
    figures->rounding = 0.5 + (buffer->on_pixels ? QN_POSITION_STEPS / 2 : 0);
    figures->grid = buffer->on_pixels ? -QN_POSITION_STEPS : -1;
}

/* Every figure must be one quad in each of the same layers. */
static bool take_ink(qn_figures *figures, const qn_layout *layout, const qn_quad_buffer *buffer,
                     qn_figure *figure) {
    size_t count = buffer->runs.count;
    if (count > QN_LAYER_COUNT || buffer->instances.count != count ||
        !qn_quads_bounds(buffer, figures->scale, &figure->bounds, NULL))
        return false;
    if (!figures->layer_count)
        adopt_layers(figures, layout, buffer);
    if (count != figures->layer_count || buffer->on_pixels != figures->on_pixels)
        return false;
    for (size_t i = 0; i < count; i++) {
        const qn_quad_run *run = &buffer->runs.items[i];
        if (!qn_run_matches(&figures->layers[i], run->texture, &run->placement))
            return false;
        figure->layers[i] = buffer->instances.items[run->first];
    }
    figure->inked = true;
    figure->sprite_count = (uint8_t)buffer->sprites.count;
    for (size_t i = 0; i < buffer->sprites.count; i++)
        figure->sprites[i] = buffer->sprites.items[i];
    qn_sprites_hold(figure->sprites, figure->sprite_count);
    return true;
}

static bool learn_figure(qn_figures *figures, qn_layout *layout, uint32_t index) {
    qn_figure *figure = &figures->all[index];
    if (index == QN_NO_FIGURE || figure->advance > 0)
        return true;
    const qn_quad_buffer *buffer = lay_sample(figures, layout, index, QN_NO_FIGURE)
                                       ? qn_layout_opaque_quads(layout, figures->scale, NULL)
                                       : NULL;
    if (!buffer || !(layout->cells.items->advance > 0))
        return false;
    float advance = layout->cells.items->advance;
    if (!buffer->runs.count)
        figure->bounds = (qn_pixel_rect){.x = (int32_t)(advance * layout->scale * figures->scale / 2)};
    else if (!take_ink(figures, layout, buffer, figure))
        return false;
    figure->glyph = layout->cells.items->glyph;
    figure->member = layout->cells.items->member;
    figure->advance = advance;
    return true;
}

static double learn_step(qn_figures *figures, qn_layout *layout, uint32_t first, uint32_t second) {
    /* The digit comes first, so that the layers are a digit's, and are there even for a text of blanks. */
    if (!learn_figure(figures, layout, index_of(figures, '0')) || !figures->layer_count ||
        !learn_figure(figures, layout, first) || !learn_figure(figures, layout, second))
        return REFUSED;
    double step = figures->all[first].advance;
    if (second == QN_NO_FIGURE) {
        step = figures->all[first].inked ? step : REFUSED; /* a last space is no part of the width */
    } else {
        if (!lay_sample(figures, layout, first, second))
            return REFUSED;
        step = step_after(layout, 0);
        figures->ties[first] |= (uint64_t)(layout->ties.count > 0) << second;
        figures->any_ties |= layout->ties.count > 0;
    }
    return step > 0 && step * figures->steps_per_unit < LONGEST_STEP ? step : REFUSED;
}

static QN_NOINLINE double find_step(qn_figures *figures, qn_layout *layout, uint32_t first, uint32_t second) {
    double *step = &figures->steps[first][second];
    if (*step == UNKNOWN)
        *step = learn_step(figures, layout, first, second);
    return *step;
}

/* ---- Setting a text ---- */

/* Moves `*at` past a character. */
static inline uint32_t read_figure(const qn_figures *figures, const uint8_t **at, const uint8_t *end) {
    qn_decoded next = qn_utf8_decode(*at, end);
    *at += next.size;
    return index_of(figures, next.code);
}

/* Reads a text that is not empty, and gives each figure its place in `line`, inked or not. */
static bool place_figures(qn_figures *figures, qn_layout *layout, const uint8_t *at, const uint8_t *end,
                          figure_text *text, qn_figure_line *line) {
    double pen = 0;
    uint32_t count = 0;
    for (uint32_t index = read_figure(figures, &at, end), next; index != QN_NO_FIGURE; index = next) {
        bool last = at == end;
        next = last ? QN_NO_FIGURE : read_figure(figures, &at, end);
        if (QN_UNLIKELY(!last && (next == QN_NO_FIGURE || count + 1 == QN_MOST_FIGURES)))
            return false;
        double step = figures->steps[index][next];
        if (QN_UNLIKELY(step <= 0) && (step = find_step(figures, layout, index, next)) < 0)
            return false;
        text->indices[count] = index;
        line->quads[count] = figures->all[index].layers;
        line->shifts[count++] = (int32_t)(pen * figures->steps_per_unit + figures->rounding) & figures->grid;
        pen += step;
    }
    text->indices[count] = QN_NO_FIGURE;
    text->count = line->count = count;
    line->box = (qn_size){(float)pen * figures->points_per_unit, figures->height};
    return count > 0;
}

static bool is_tied(const qn_figures *figures, const figure_text *text) {
    bool tied = false;
    for (uint32_t i = 1; i < text->count; i++)
        tied |= figures->ties[text->indices[i - 1]] >> text->indices[i] & 1;
    return tied;
}

/* Whether the layout's last text, which is this one, is set as its figures are. */
static bool layout_agrees(const qn_figures *figures, const qn_layout *layout, const figure_text *text) {
    for (uint32_t i = 0; i < text->count; i++) {
        const qn_cell *cell = &layout->cells.items[i];
        const qn_figure *figure = &figures->all[text->indices[i]];
        if (cell->flags & (QN_CELL_JOINED | QN_CELL_LISTED) || cell->glyph != figure->glyph ||
            cell->member != figure->member ||
            step_after(layout, i) != figures->steps[text->indices[i]][text->indices[i + 1]])
            return false;
    }
    return true;
}

/* Puts a strip before each figure and after the last, in their stead. */
static bool change_to_strips(qn_figures *figures, const figure_text *text, qn_figure_line *line) {
    if (!figures->strips && figures->on_pixels && figures->strips_wanted++ % RETRY_EVERY == 0) {
        qn_strip_stock stock = {figures->all, figures->layers, figures->layer_count, figures->scale};
        figures->strips = qn_strips_create(figures->context, &stock, &figures->all[index_of(figures, '0')]);
    }
    if (!figures->strips)
        return false;
    line->shifts[text->count] = line->shifts[text->count - 1];
    line->count++;
    uint32_t before = QN_NO_FIGURE;
    int32_t pen = 0;
    for (uint32_t i = 0; i <= text->count; i++) {
        int32_t next_pen = line->shifts[i];
        line->quads[i] =
            qn_strip_find(figures->strips, before, text->indices[i], (next_pen - pen) / QN_POSITION_STEPS);
        line->shifts[i] = pen;
        if (!line->quads[i])
            return false;
        before = text->indices[i];
        pen = next_pen;
    }
    return true;
}

bool qn_figures_set(qn_figures *figures, qn_layout *layout, const char *text, size_t length, bool translucent,
                    qn_figure_line *line) {
    figure_text read;
    const uint8_t *bytes = (const uint8_t *)text;
    if (!length || !place_figures(figures, layout, bytes, bytes + length, &read, line))
        return false;
    /* A script, or a rule past a tied pair, may reach any figure, so the layout must agree about the whole
     * text. That still spares its quads and its picture. */
    bool in_doubt = figures->count > QN_COMMON_FIGURES || (figures->any_ties && is_tied(figures, &read));
    if (in_doubt && !(lay_figures(figures, layout, text, length) && layout_agrees(figures, layout, &read)))
        return false;
    line->blended = figures->layered && (translucent || figures->see_through);
    return !line->blended || change_to_strips(figures, &read, line);
}

const qn_quads *qn_figures_quads(qn_figures *figures, const qn_figure_line *line) {
    const qn_quad_run *models = line->blended ? &figures->strips->run : figures->layers;
    uint32_t run_count = line->blended ? 1 : figures->layer_count;
    for (uint32_t i = 0; i < run_count; i++) {
        qn_quad_run *run = &figures->runs[i];
        *run = (qn_quad_run){models[i].texture, models[i].placement, i * line->count, line->count};
        run->placement.color = qn_color_fade(run->placement.color, qn_style_color(figures->style).a);
        qn_figure_line_write(line, i, figures->instances + run->first, run->count);
    }
    figures->quads = (qn_quads){
        .runs = figures->runs,
        .instances = figures->instances,
        .run_count = run_count,
        .instance_count = run_count * line->count,
        .layered = figures->layered && !line->blended,
        .overlaps = figures->layered && !line->blended,
        .on_pixels = figures->on_pixels,
    };
    return &figures->quads;
}
