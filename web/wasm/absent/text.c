#include "base/error.h"
#include "stand_in.h"
#include "text/composite.h"
#include "text/figures.h"
#include "text/layout/markup.h"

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

STAND_IN(bool, qn_quads_add_faded, qn_context *context, qn_quad_buffer *buffer, qn_quad_buffer *group,
         uint8_t alpha, float scale, qn_error *error) {
    return refuse_effects(error);
}

/* Without effects, a number is a tape or near enough. */
STAND_IN(qn_figures *, qn_figures_create, qn_context *context, const qn_text_style *style, float scale) {
    return NULL;
}

STAND_IN(void, qn_figures_adopt, qn_figures *figures, const char *text) {
}

STAND_IN(void, qn_figures_destroy, qn_figures *figures) {
}

STAND_IN(bool, qn_figures_set, qn_figures *figures, qn_layout *layout, const char *text, size_t length,
         bool translucent, qn_figure_line *line) {
    return false;
}

STAND_IN(bool, qn_read_markup, qn_layout *layout, qn_error *error) {
    return refuse_effects(error);
}
