/* Rectangles for SDL's software renderer, as copies. Left to find them itself among triangles, it takes the
 * texels between two opposite corners, so a picture that lies on its side is stretched instead of turned.
 * Those that it does not find lose a row and a column of texels in SDL 2. */
#ifndef QN_SDL_RECTANGLES_H
#define QN_SDL_RECTANGLES_H

#include "versions.h"

/* The arguments of SDL's rotated copy, which turns `target` about its top left. */
typedef struct qn_sdl_copy {
    qn_sdl_source_rect source;
    SDL_FRect target;
    double angle;
    int flips;
} qn_sdl_copy;

/* False unless two triangles form an upright rectangle of one colour that shows a rectangle of texels, which
 * may be turned by quarters or mirrored. `texture` is the size that SDL holds. */
bool qn_sdl_find_copy(const SDL_Vertex triangles[6], qn_size texture, qn_sdl_copy *copy);

#endif
