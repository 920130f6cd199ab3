/* Choosing among the faces of a movie, whose names repeat. */
#ifndef QN_FORMATS_SWF_CHOICE_H
#define QN_FORMATS_SWF_CHOICE_H

#include "formats/swf/library.h"

/* `selector` is qn_font_options' `face`. The result can be drawn; a miss lists what the movie has. */
const qn_swf_face *qn_swf_choose_face(const qn_swf_library *library, const char *selector, qn_error *error);
/* The face of the same family that has most of the style and no other, or NULL if that is `face`. */
const qn_swf_face *qn_swf_choose_style(const qn_swf_library *library, const qn_swf_face *face, bool bold,
                                       bool italic);

#endif
