/* The atlas, for the folders that draw text. Each function takes its lock. */
#ifndef QN_FONT_ATLAS_H
#define QN_FONT_ATLAS_H

#include <quoin/atlas.h>

#include "font/atlas/sprite.h"

bool qn_atlas_create(qn_context *context, qn_error *error);
void qn_atlas_destroy(qn_context *context);

/* Fails unless `scale` may be a content scale. */
bool qn_check_scale(float scale, qn_error *error);

typedef struct qn_sprite_request {
    qn_font *font;
    const qn_ink *ink;
    uint32_t glyph;
} qn_sprite_request;

/* Finds or makes a sprite for each request, and holds them all or none. The layers of one glyph should be
 * next to each other, so that it is rasterised once for them all. */
bool qn_atlas_acquire(qn_context *context, const qn_sprite_request *requests, size_t count,
                      qn_sprite **sprites, qn_error *error);

/* Between these two, the pixels of the atlas do not change, and none of `sprites` is still deferred.
 * If the first fails, the second is not needed. */
bool qn_atlas_begin_reading(qn_context *context, qn_sprite *const *sprites, size_t count, qn_error *error);
void qn_atlas_end_reading(qn_context *context);

typedef enum qn_loan {
    QN_LOAN_NEEDED,
    QN_LOAN_OPTIONAL, /* it only saves time, so it leaves half the budget free */
} qn_loan;

/* Makes a held, blank RGBA sprite, within the budget for pictures. Once dropped, its room is used again. */
qn_sprite *qn_atlas_lend(qn_context *context, int32_t width, int32_t height, qn_loan loan, qn_error *error);
/* Copies `image` to (x, y) within such a sprite. */
bool qn_atlas_fill_lent(qn_context *context, qn_sprite *sprite, const qn_image *image, int32_t x, int32_t y,
                        qn_error *error);

#endif
