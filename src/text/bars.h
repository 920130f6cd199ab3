/* The shadows, glows and outlines of solid bars. */
#ifndef QN_TEXT_BARS_H
#define QN_TEXT_BARS_H

#include "text/runs.h"

/* Adds one layer of each of the job's bars to `sorter`, and the sprites that it shows to `buffer`. */
bool qn_paint_bars(const qn_paint_job *job, size_t layer, qn_run_sorter *sorter, qn_quad_buffer *buffer,
                   qn_error *error);

#endif
