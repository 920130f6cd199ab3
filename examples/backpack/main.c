/* Drag, fling or wheel through the backpack, and press Use. Usage: backpack [CELL.csb] */
#include <stdio.h>

#include "backpack.h"

static bool play(backpack *game, qn_error *error) {
    for (Uint64 then = SDL_GetPerformanceCounter(); !game->wants_to_quit;) {
        Uint64 now = SDL_GetPerformanceCounter();
        if (!backpack_frame(game, (float)(now - then) / (float)SDL_GetPerformanceFrequency(), error))
            return false;
        SDL_RenderPresent(game->renderer);
        SDL_Delay(1); /* for a display that does not wait */
        then = now;
    }
    return true;
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(BACKPACK_WIDTH, BACKPACK_HEIGHT, 0, &window, &renderer)) {
        fprintf(stderr, "backpack: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Backpack");
    static backpack game;
    qn_error error;
    qn_context *context = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, &error);
    bool played = context &&
                  backpack_open(&game, context, renderer, argc > 1 ? argv[1] : BACKPACK_CELL, &error) &&
                  play(&game, &error);
    if (!played)
        fprintf(stderr, "backpack: %s%s%s\n", error.file, *error.file ? ": " : "", error.message);
    backpack_close(&game);
    qn_context_destroy(context);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !played;
}
