/* What differs between SDL 2 and SDL 3, under SDL 3's names where it has them. */
#ifndef QN_SDL_VERSIONS_H
#define QN_SDL_VERSIONS_H

#include <quoin/base.h>

#if QN_SDL == 3
#include <SDL3/SDL.h>

#define QN_SDL_OK(result) (result)
typedef bool qn_sdl_watch_result;
typedef SDL_FRect qn_sdl_source_rect;

static inline SDL_FColor qn_sdl_color(qn_color color) {
    const float step = 1.0F / 255;
    return (SDL_FColor){color.r * step, color.g * step, color.b * step, color.a * step};
}

/* 0 where there is no limit. */
static inline int qn_sdl_texture_side(SDL_Renderer *renderer) {
    return (int)SDL_GetNumberProperty(SDL_GetRendererProperties(renderer),
                                      SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
}
#else
#include <SDL.h>

#define QN_SDL_OK(result) ((result) == 0)
typedef int qn_sdl_watch_result;
typedef SDL_Rect qn_sdl_source_rect;

static inline SDL_Color qn_sdl_color(qn_color color) {
    return (SDL_Color){color.r, color.g, color.b, color.a};
}

static inline int qn_sdl_texture_side(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0
               ? SDL_min(info.max_texture_width, info.max_texture_height)
               : 0;
}

#define SDL_AddEventWatch(watch, user) (SDL_AddEventWatch(watch, user), true)
#define SDL_EVENT_RENDER_DEVICE_RESET SDL_RENDER_DEVICE_RESET
#define SDL_GetRectIntersection SDL_IntersectRect
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#define SDL_RemoveEventWatch SDL_DelEventWatch
#define SDL_RenderClipEnabled SDL_RenderIsClipEnabled
#define SDL_RenderTextureRotated SDL_RenderCopyExF
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#endif

#endif
