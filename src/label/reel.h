/* Reels: the tables that tapes are cut from. They are large, so looks that differ only in such things as
 * colour and size share one. */
#ifndef QN_LABEL_REEL_H
#define QN_LABEL_REEL_H

#include "base/map.h"
#include "label/digits.h"
#include "label/recycler.h"

typedef struct qn_reel_key {
    uint64_t font; /* its id */
    int32_t letter_spacing;
    uint32_t with_plus;
} qn_reel_key;

typedef struct qn_reel {
    qn_reel_key key;
    qn_tape_glyphs glyphs;
    qn_digit_table *digits;
    bool digits_tried;
    uint32_t users;
} qn_reel;

/* Empty when zeroed. */
typedef struct qn_reels {
    qn_map by_key;
    qn_recycler recycler;
} qn_reels;

/* Finds or makes the reel for a style that allows tapes. Its users keep the font alive. */
qn_reel *qn_reel_acquire(qn_context *context, qn_reels *reels, uint64_t font_id, const qn_tape_style *style,
                         bool with_plus, qn_error *error);
/* `reel` may be NULL. */
void qn_reel_release(qn_reels *reels, qn_reel *reel);
/* Made when first asked for. NULL if some digit makes no tape. */
const qn_digit_table *qn_reel_digits(qn_context *context, qn_reels *reels, qn_reel *reel);
/* Release every reel first. */
void qn_reels_free(qn_context *context, qn_reels *reels);

#endif
