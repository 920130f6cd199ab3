#include "base/error.h"
#include "font/atlas/atlas.h"
#include "stand_in.h"
#include "text/layout/markup.h"
#include "text/paint/painter.h"

/* The package has no call that reveals a text by degrees. */
STAND_IN(bool, qn_layout_reveal, qn_layout *layout, size_t count, qn_error *error) {
    return true;
}

static bool refuse_effects(qn_error *error) {
    return qn_fail(error, QN_ERROR_UNSUPPORTED, "text with effects needs Quoin.load({ full: true })");
}

/* Without effects, every glyph is drawn from its font's own pages, so the atlas stays empty. */
STAND_IN(uint32_t, qn_atlas_find, qn_draw_list *list, qn_glyph_use use, qn_atlas_query *queries, size_t count,
         qn_error *error) {
    return refuse_effects(error);
}

STAND_IN(uint32_t, qn_atlas_hold_pages, qn_draw_list *list, qn_glyph_use use, qn_error *error) {
    return 1;
}

STAND_IN(bool, qn_span_gathers, const qn_text_painter *painter, const qn_glyph_runs *runs,
         const qn_span *span) {
    return false;
}

STAND_IN(bool, qn_read_markup, qn_layout *layout, qn_error *error) {
    return refuse_effects(error);
}
