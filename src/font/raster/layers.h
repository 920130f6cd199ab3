/* Effects, turned into the layers that draw them. Live text and baking share this plan. */
#ifndef QN_FONT_LAYERS_H
#define QN_FONT_LAYERS_H

#include <quoin/effects.h>

#include "font/raster/ink.h"

/* From the back. */
enum {
    QN_LAYER_SHADOW,
    QN_LAYER_GLOW,
    QN_LAYER_OUTLINE,
    QN_LAYER_FILL,
    QN_LAYER_COUNT,
};

typedef struct qn_layer {
    bool present;
    bool on_page; /* a bitmap font's own page shows it, so it needs no ink */
    bool banded;  /* a field has no colours, so its gradient is drawn in thin bands of one colour each */
    qn_ink ink;
    qn_color color;         /* premultiplied */
    qn_point offset;        /* in points */
    float spread, softness; /* of a distance field, in texels */
} qn_layer;

typedef struct qn_layer_plan {
    qn_layer layers[QN_LAYER_COUNT];
    float texels_per_point;
    bool field; /* the layers are distance fields, drawn with different spreads */
} qn_layer_plan;

/* Glyphs of one font, never a chain, in one style. */
typedef struct qn_glyph_style {
    qn_font *font;
    float size;     /* in points */
    qn_color color; /* its alpha is left to the caller */
    const qn_effects *effects;
    bool bold, italic; /* to synthesise: what qn_font_variant left set */
    bool faded;        /* the layers will be drawn translucent */
} qn_glyph_style;

static inline bool qn_has_shadow(const qn_effects *effects) {
    return effects->shadow.x != 0 || effects->shadow.y != 0 || effects->shadow_blur != 0;
}

/* Whether any layer lies behind the fill. */
static inline bool qn_has_backing(const qn_effects *effects) {
    return effects->outline != 0 || effects->glow != 0 || qn_has_shadow(effects);
}

static inline bool qn_has_gradient(const qn_effects *effects) {
    return qn_read_u32(&effects->gradient_top) | qn_read_u32(&effects->gradient_bottom);
}

static inline bool qn_effects_any(const qn_effects *effects) {
    return qn_has_backing(effects) || qn_has_gradient(effects);
}

/* Refuses what is absurd. `scale` is in pixels to a point. */
bool qn_plan_layers(const qn_glyph_style *style, float scale, qn_layer_plan *plan, qn_error *error);
/* The layers of a solid bar, such as an underline, in the pixels of that scale. */
bool qn_plan_bar_layers(const qn_glyph_style *style, float scale, qn_layer_plan *plan, qn_error *error);

#endif
