#include "base/error.h"
#include "stand_in.h"
#include "text/composite.h"
#include "text/markup.h"

/* The package has no call that reveals a text by degrees. */
STAND_IN(bool, qn_layout_reveal, qn_layout *layout, size_t count, qn_error *error) {
    return true;
}

static bool refuse_effects(qn_error *error) {
    return qn_fail(error, QN_ERROR_UNSUPPORTED, "text with effects needs Quoin.load({ full: true })");
}

STAND_IN(bool, qn_paint_text, qn_context *context, const qn_paint_job *job, qn_quad_buffer *buffer,
         qn_error *error) {
    return refuse_effects(error);
}

STAND_IN(bool, qn_quads_flatten, qn_context *context, qn_quad_buffer *buffer, float scale, qn_error *error) {
    return !buffer->layered || refuse_effects(error);
}

STAND_IN(bool, qn_read_markup, qn_layout *layout, qn_error *error) {
    return refuse_effects(error);
}
