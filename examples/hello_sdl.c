/* Text in an SDL2 window. Usage: hello_sdl [FONT] */
#include <stdio.h>

#include <SDL.h>
#include <quoin/quoin.h>
#include <quoin/sdl.h>

static bool show(SDL_Renderer *renderer, qn_sdl *sdl, qn_labels *labels, qn_draw_list *list,
                 qn_error *error) {
    for (SDL_Event event = {0}; event.type != SDL_QUIT; SDL_WaitEvent(&event)) {
        SDL_SetRenderDrawColor(renderer, 24, 28, 40, 255);
        SDL_RenderClear(renderer);
        qn_draw_list_clear(list);
        if (!qn_labels_draw(labels, list, error) || !qn_sdl_draw(sdl, list, NULL, error))
            return false;
        SDL_RenderPresent(renderer);
    }
    return true;
}

static bool greet(qn_context *context, SDL_Renderer *renderer, const char *font_name, qn_error *error) {
    qn_font *font = qn_font_open(context, font_name, NULL, error);
    qn_labels *labels = qn_labels_create(context, error);
    qn_draw_list *list = qn_draw_list_create(context, error);
    qn_sdl *sdl = qn_sdl_create(context, renderer, error);
    bool shown = font && labels && list && sdl;
    if (shown) {
        qn_label_options centred = {
            .style = {.font = font, .size = 48}, .position = {320, 120}, .anchor = {0.5F, 0.5F}};
        qn_label label = qn_label_create(labels, &centred, error);
        shown = label.generation && qn_label_set_text(labels, label, "Hello, Quoin!", QN_TO_NUL, error) &&
                show(renderer, sdl, labels, list, error);
    }
    qn_sdl_destroy(sdl);
    qn_draw_list_destroy(list);
    qn_labels_destroy(labels);
    qn_font_release(font);
    return shown;
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(640, 240, 0, &window, &renderer)) {
        fprintf(stderr, "hello_sdl: %s\n", SDL_GetError());
        return 1;
    }
    qn_error error;
    qn_context *context = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, &error);
    bool shown = context && greet(context, renderer, argc > 1 ? argv[1] : "system:sans-serif", &error);
    if (!shown)
        fprintf(stderr, "hello_sdl: %s%s%s\n", error.file, *error.file ? ": " : "", error.message);
    qn_context_destroy(context);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !shown;
}
