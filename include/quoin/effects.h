/* Effects on text. They change neither its line breaks nor its measured size. */
#ifndef QUOIN_EFFECTS_H
#define QUOIN_EFFECTS_H

#include <quoin/base.h>

/* Lengths are in points. Zeroed, it is plain text. From the back, the layers are shadow, glow, outline and
 * fill, each drawn for the whole text before the next. */
typedef struct qn_effects {
    float outline;          /* how far it reaches beyond the glyph */
    qn_color outline_color; /* all zero means black */

    qn_point shadow;       /* its offset; there is a shadow if it has an offset or a blur */
    float shadow_blur;     /* as in CSS: twice the Gaussian's deviation */
    qn_color shadow_color; /* all zero means black */

    float glow;          /* how far it reaches beyond the outline */
    qn_color glow_color; /* all zero means white */

    /* If either is set, the fill runs from one at the top of each line to the other at its bottom, and the
     * text's colour multiplies both. */
    qn_color gradient_top, gradient_bottom;

    /* Draws an outline font from distance fields, which stay sharp under any transform. */
    bool distance_field;
} qn_effects;

#endif
