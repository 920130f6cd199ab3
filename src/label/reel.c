#include "label/reel.h"

qn_reel *qn_reel_acquire(qn_context *context, qn_reels *reels, uint64_t font_id, const qn_tape_style *style,
                         bool with_plus, qn_error *error) {
    qn_reel_key key = {font_id, style->letter_spacing, with_plus};
    qn_reel *reel = qn_map_find(&reels->by_key, &key, sizeof key);
    if (!reel) {
        if (!(reel = qn_recycler_take(context, &reels->recycler, sizeof *reel, error)))
            return NULL;
        *reel = (qn_reel){key, .glyphs = qn_tape_glyphs_of(style)};
        if (!qn_map_put(context, &reels->by_key, &reel->key, sizeof key, reel, error)) {
            qn_recycler_give(&reels->recycler, reel, sizeof *reel);
            return NULL;
        }
    }
    reel->users++;
    return reel;
}

void qn_reel_release(qn_reels *reels, qn_reel *reel) {
    if (!reel || --reel->users)
        return;
    qn_map_remove(&reels->by_key, &reel->key, sizeof reel->key);
    qn_recycler_give(&reels->recycler, reel->digits, sizeof *reel->digits);
    qn_recycler_give(&reels->recycler, reel, sizeof *reel);
}

const qn_digit_table *qn_reel_digits(qn_context *context, qn_reels *reels, qn_reel *reel) {
    if (reel->digits_tried)
        return reel->digits;
    reel->digits_tried = true;
    /* Without memory for the table, numbers are merely slower. */
    qn_digit_table *table = qn_recycler_take(context, &reels->recycler, sizeof *table, NULL);
    if (table && qn_digit_table_fill(table, &reel->glyphs, reel->key.with_plus))
        reel->digits = table;
    else
        qn_recycler_give(&reels->recycler, table, sizeof *table);
    return reel->digits;
}

void qn_reels_free(qn_context *context, qn_reels *reels) {
    qn_map_free(context, &reels->by_key);
    qn_recycler_free(context, &reels->recycler);
}
