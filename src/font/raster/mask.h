/* Effects on coverage. Each result is a larger mask, in memory that lasts until the scratch is next used;
 * it may be given back as the next source. */
#ifndef QN_FONT_MASK_H
#define QN_FONT_MASK_H

#include <quoin/image.h>

#include "base/memory.h"

/* Start one as {.context = context}. */
typedef struct qn_mask_scratch {
    qn_context *context;
    QN_ARRAY(uint8_t) framed, result;
    QN_ARRAY(float) blurring;
} qn_mask_scratch;

void qn_mask_scratch_free(qn_mask_scratch *scratch);

/* The pixels that each effect adds to every side. */
int32_t qn_grow_margin(float radius);
int32_t qn_blur_margin(float blur);
int32_t qn_field_margin(float range);

/* Copies what fits of the alpha. `place` has the size of `to` and the mask's position in it. Of an RGBA mask,
 * what is below `faintest` becomes 0. */
void qn_mask_copy(const qn_image *mask, qn_pixel_rect place, uint8_t faintest, uint8_t *to);

/* Each takes the alpha of an RGBA `mask`, and replaces `mask` with its result. */

/* Moves every edge outward by `radius`, which may be 0. */
bool qn_mask_grow(qn_mask_scratch *scratch, qn_image *mask, float radius, qn_error *error);
/* A Gaussian whose deviation is half of `blur`. */
bool qn_mask_blur(qn_mask_scratch *scratch, qn_image *mask, float blur, qn_error *error);
/* Signed distance, with the edge at 0.5 and `range` pixels between 0 and 1. */
bool qn_mask_to_field(qn_mask_scratch *scratch, qn_image *mask, float range, qn_error *error);
/* The same at half the mask's size, which `range` is measured in. The mask starts `left` and `top` of its own
 * pixels, each 0 or 1, inside the first of the result's. */
bool qn_mask_to_half_field(qn_mask_scratch *scratch, qn_image *mask, int32_t left, int32_t top, float range,
                           qn_error *error);

#endif
