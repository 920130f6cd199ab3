/* The stress test in a window. Up doubles the labels, Down halves them, and Escape quits. */
#include <stdio.h>

#include <SDL.h>

#include "stress.h"

static qn_gl_function load(const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    union {
        void *found;
        qn_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

/* False once it is time to stop. */
static bool handle_events(stress *demo) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if ((key == SDLK_UP || key == SDLK_DOWN) &&
            !stress_set_count(demo, key == SDLK_UP ? demo->count * 2 : (demo->count + 1) / 2))
            return false;
    }
    return true;
}

static void run(stress *demo, const stress_options *options, SDL_Window *window) {
    double end = stress_milliseconds() + options->seconds * 1000;
    qn_gl_target target = {0};
    do {
        SDL_GL_GetDrawableSize(window, &target.width, &target.height);
        target.scale = (float)target.width / STRESS_WIDTH;
        if (!stress_draw(demo, &target))
            return;
        SDL_GL_SwapWindow(window);
        stress_end_frame(demo);
        if (demo->mean.frame * demo->frames > 500 && !stress_restart_clock(demo))
            return;
    } while (handle_events(demo) && (options->seconds == 0 || stress_milliseconds() < end));
    if (demo->frames)
        stress_restart_clock(demo);
    if (options->picture)
        stress_save(demo, &target, options->picture);
}

int main(int argc, char **argv) {
    stress_options options;
    if (!stress_parse(argc, argv, &options))
        return 2;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window =
        SDL_CreateWindow("Quoin: press Up or Down", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         STRESS_WIDTH, STRESS_HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        fprintf(stderr, "stress: %s; stress-headless needs no window\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);
    stress demo;
    if (stress_begin(&demo, &options, load))
        run(&demo, &options, window);
    int status = stress_end(&demo);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
