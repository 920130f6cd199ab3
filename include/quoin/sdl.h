/* Draws lists with SDL's renderer. Link quoin-sdl2 (SDL 2.0.18 or later) or quoin-sdl3, and call these on the
 * renderer's thread. */
#ifndef QUOIN_SDL_H
#define QUOIN_SDL_H

#include <quoin/draw.h>

struct SDL_Renderer;

typedef struct qn_sdl qn_sdl;

/* It watches SDL's events, and makes its textures again after the renderer's device has been reset. */
QN_API qn_sdl *qn_sdl_create(qn_context *context, struct SDL_Renderer *renderer, qn_error *error);
/* Call it before destroying the renderer. */
QN_API void qn_sdl_destroy(qn_sdl *sdl);

/* Blends a list over the renderer's target, within its viewport and clip, and leaves its state as it was.
 * Fails with QN_ERROR_UNSUPPORTED at a distance field, or at a blend mode that the renderer lacks; what
 * came before that has been drawn. */
QN_API bool qn_sdl_draw(qn_sdl *sdl, qn_draw_list *list, const qn_render_options *options, qn_error *error);

#endif
