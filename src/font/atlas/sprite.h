/* A picture in the atlas. Whoever keeps instances that show it holds it, and it stays put until all have
 * dropped it. Any thread may hold and drop. */
#ifndef QN_FONT_SPRITE_H
#define QN_FONT_SPRITE_H

#include <quoin/draw.h>

#include "base/refcount.h"
#include "font/atlas/shelves.h"
#include "font/raster/ink.h"

typedef struct qn_sprite_key {
    uint64_t font; /* its id; 0 for a picture that is no glyph */
    uint32_t glyph;
    qn_ink ink;
} qn_sprite_key;

typedef struct qn_sprite {
    qn_sprite_key key;
    qn_refcount holds;
    qn_plot plot; /* with no texture for a glyph that has no ink */
    int32_t x, y; /* as in qn_picture */
    bool own_colors, takes_color;
    /* The atlas's own: */
    bool placed, painted;
    qn_font *unpainted; /* retained for as long as the pixels are still to be drawn from it */
    struct qn_sprite *older, *newer;
} qn_sprite;

/* `x` and `y` are in an instance's steps. */
static inline qn_instance qn_sprite_instance(const qn_sprite *sprite, int32_t x, int32_t y) {
    qn_pixel_rect rect = sprite->plot.rect;
    return (qn_instance){x,
                         y,
                         (uint16_t)(rect.x * QN_TEXEL_STEPS),
                         (uint16_t)(rect.y * QN_TEXEL_STEPS),
                         (uint16_t)(rect.width * QN_TEXEL_STEPS),
                         (uint16_t)(rect.height * QN_TEXEL_STEPS)};
}

/* Each must be held already, by the caller or by whatever it borrows them from. */
static inline void qn_sprites_hold(qn_sprite *const *sprites, size_t count) {
    for (size_t i = 0; i < count; i++)
        qn_refcount_raise(&sprites[i]->holds);
}

static inline void qn_sprites_drop(qn_sprite *const *sprites, size_t count) {
    for (size_t i = 0; i < count; i++)
        (void)qn_refcount_drop(&sprites[i]->holds);
}

/* Holds them until the list is cleared. */
bool qn_draw_hold_sprites(qn_draw_list *list, qn_sprite *const *sprites, size_t count, qn_error *error);

#endif
