#include "font/raster/layers.h"

#include <math.h>

#include "base/error.h"
#include "base/geometry.h"
#include "font/bitmap/bitmap.h"
#include "font/source.h"

/* Fields come in two sizes, so that text of any size, at any zoom, shares them. */
#define SMALL_FIELD_SIZE 48.0F
#define LARGE_FIELD_SIZE 96.0F
#define LEAST_FIELD_RANGE 8.0F
#define MOST_FIELD_RANGE 128.0F

static bool check_reach(const char *what, float points, float texels_per_point, qn_error *error) {
    if (!(points >= 0))
        return qn_fail(error, QN_ERROR_ARGUMENT, "%s must be 0 or more", what);
    return points * texels_per_point <= QN_MAX_EFFECT_PIXELS ||
           qn_fail(error, QN_ERROR_LIMIT, "%s is over the limit of %d pixels", what, QN_MAX_EFFECT_PIXELS);
}

static bool check_effects(const qn_effects *effects, float texels_per_point, qn_error *error) {
    if (!(fabsf(effects->shadow.x) + fabsf(effects->shadow.y) <= QN_MAX_FONT_PIXELS))
        return qn_fail(error, QN_ERROR_LIMIT, "the shadow's offset is over the limit of %d",
                       QN_MAX_FONT_PIXELS);
    return check_reach("the outline", effects->outline, texels_per_point, error) &&
           check_reach("the shadow's blur", effects->shadow_blur, texels_per_point, error) &&
           check_reach("the glow", effects->glow, texels_per_point, error);
}

/* The pixels to the em at which the glyphs are drawn. */
static bool choose_size(const qn_glyph_style *style, float scale, qn_layer_plan *plan, float *size,
                        qn_error *error) {
    if (!(style->size > 0))
        return qn_fail(error, QN_ERROR_ARGUMENT, "the size must be above 0");
    const qn_bitmap_font *bitmap = qn_font_as_bitmap(style->font);
    plan->field = bitmap ? bitmap->facts.field != QN_FIELD_NONE : style->effects->distance_field;
    *size = style->size * scale;
    if (bitmap)
        *size = qn_steps_to_pixels(bitmap->facts.size);
    else if (plan->field)
        *size = *size > LARGE_FIELD_SIZE ? LARGE_FIELD_SIZE : SMALL_FIELD_SIZE;
    else if (*size > QN_MAX_GLYPH_SIZE)
        return qn_fail(error, QN_ERROR_LIMIT, "the size is over the limit of %d pixels", QN_MAX_GLYPH_SIZE);
    plan->texels_per_point = bitmap || plan->field ? *size / style->size : scale;
    return true;
}

static qn_layer make_layer(qn_ink ink, float grow, float blur, qn_color color, qn_color otherwise) {
    ink.grow = grow;
    ink.blur = blur;
    return (qn_layer){
        .present = true, .ink = ink, .color = qn_color_premultiply(qn_read_u32(&color) ? color : otherwise)};
}

/* Each layer's growth and blur become the spread and softness of one field that is wide enough for all. */
static bool use_field(const qn_glyph_style *style, qn_layer_plan *plan, qn_error *error) {
    const qn_bitmap_font *imported = qn_font_as_bitmap(style->font);
    float needed = 0;
    for (qn_layer *layer = plan->layers; layer < plan->layers + QN_LAYER_COUNT; layer++) {
        layer->spread = layer->ink.grow + (imported && style->bold ? qn_bold_pixels(layer->ink.size) / 2 : 0);
        /* A ramp of 2.5 deviations has the Gaussian's slope at the edge. */
        layer->softness = layer->ink.blur * 1.25F;
        layer->ink.grow = layer->ink.knocked_out ? layer->spread : 0;
        layer->ink.blur = layer->ink.knocked_out ? layer->softness : 0;
        layer->banded = layer->ink.gradient;
        layer->ink.gradient = false;
        layer->ink.top = layer->ink.bottom = (qn_color){0};
        layer->ink.bold &= !imported;
        float reach = 2 * layer->spread + layer->softness;
        /* Where an imported field is too narrow, a wider one is made from its shapes. */
        layer->on_page = imported && !layer->ink.knocked_out &&
                         (reach == 0 || reach + 2 <= qn_steps_to_pixels(imported->facts.field_range));
        needed = QN_MAX(needed, reach);
    }
    float range = LEAST_FIELD_RANGE;
    while (range < needed + LEAST_FIELD_RANGE / 2)
        range *= 2;
    if (range > MOST_FIELD_RANGE)
        return qn_fail(error, QN_ERROR_LIMIT, "the effects reach too far for distance fields at this size");
    for (qn_layer *layer = plan->layers; layer < plan->layers + QN_LAYER_COUNT; layer++)
        layer->ink.field_range = range;
    /* A wide field has too few levels to a texel for a clean edge. */
    if (range > 2 * LEAST_FIELD_RANGE && !imported)
        plan->layers[QN_LAYER_FILL].ink.field_range = LEAST_FIELD_RANGE;
    return true;
}

static int16_t whole_texels(float texels) {
    return (int16_t)qn_clamp(roundf(texels), -INT16_MAX, INT16_MAX);
}

/* The outline is covered by the fill, and the glow and the shadow by both. */
static void plan_knockouts(qn_layer_plan *plan) {
    const qn_layer *outline = &plan->layers[QN_LAYER_OUTLINE];
    for (qn_layer *layer = plan->layers; layer <= outline; layer++) {
        layer->ink.knocked_out = layer->present;
        layer->ink.cover_grow = layer < outline ? outline->ink.grow : 0;
        layer->ink.cover_alpha = layer < outline ? outline->color.a : 0;
        layer->ink.cover_x = whole_texels(-layer->offset.x * plan->texels_per_point);
        layer->ink.cover_y = whole_texels(-layer->offset.y * plan->texels_per_point);
    }
}

/* The layers behind the fill, as changes to `ink`. */
static bool plan_backing(const qn_glyph_style *style, qn_ink ink, qn_layer_plan *plan, qn_error *error) {
    const qn_effects *effects = style->effects;
    static const qn_color black = {0, 0, 0, 255};
    if (!check_effects(effects, plan->texels_per_point, error))
        return false;
    float outline = effects->outline * plan->texels_per_point;
    float glow = effects->glow * plan->texels_per_point;
    if (outline > 0)
        plan->layers[QN_LAYER_OUTLINE] = make_layer(ink, outline, 0, effects->outline_color, black);
    if (glow > 0)
        plan->layers[QN_LAYER_GLOW] =
            make_layer(ink, outline + glow / 3, glow * 2 / 3, effects->glow_color, QN_WHITE);
    if (qn_has_shadow(effects)) {
        float blur = effects->shadow_blur * plan->texels_per_point;
        plan->layers[QN_LAYER_SHADOW] = make_layer(ink, outline, blur, effects->shadow_color, black);
        plan->layers[QN_LAYER_SHADOW].offset = effects->shadow;
    }
    if (style->faded)
        plan_knockouts(plan);
    return true;
}

bool qn_plan_bar_layers(const qn_glyph_style *style, float scale, qn_layer_plan *plan, qn_error *error) {
    *plan = (qn_layer_plan){.texels_per_point = scale};
    plan->layers[QN_LAYER_FILL] = make_layer((qn_ink){0}, 0, 0, qn_color_opaque(style->color), QN_WHITE);
    return plan_backing(style, (qn_ink){0}, plan, error);
}

bool qn_plan_layers(const qn_glyph_style *style, float scale, qn_layer_plan *plan, qn_error *error) {
    const qn_effects *effects = style->effects;
    const qn_glyph_source *source = qn_font_source(style->font);
    *plan = (qn_layer_plan){0};
    qn_ink ink = {.bold = style->bold, .italic = source && style->italic};
    if (!choose_size(style, scale, plan, &ink.size, error))
        return false;

    qn_layer *fill = &plan->layers[QN_LAYER_FILL];
    *fill = make_layer(ink, 0, 0, qn_color_opaque(style->color), QN_WHITE);
    fill->ink.gradient = qn_has_gradient(effects);
    fill->ink.top = effects->gradient_top;
    fill->ink.bottom = effects->gradient_bottom;
    fill->on_page = !source && !ink.bold && !fill->ink.gradient;

    /* Where no glyph has colours, leaving this unset lets a sharp shadow share the fill's pixels. */
    ink.silhouette = !source || source->colored;
    return plan_backing(style, ink, plan, error) && (!plan->field || use_field(style, plan, error));
}
