/* A label with an outline and a shadow, to RGBA, with both sides' glyph caches warm. */
#include <SDL_ttf.h>

#include "cjk_font.h"
#include "suites.h"

enum {
    SIZE = 24,
    OUTLINE = 2,
    SHADOW = 2,
};

typedef struct job {
    qn_context *context;
    qn_layout *layout;
    qn_text_style style;
    const char *text;
    qn_image image;
    /* Setting an outline empties a font's cache, so SDL_ttf is fastest with two. */
    TTF_Font *fill, *outline;
    SDL_Surface *surface;
} job;

static void render(void *state) {
    job *j = state;
    qn_error error;
    qn_image_free(j->context, &j->image);
    BENCH_REQUIRE(
        qn_text_image_render(j->layout, &j->style, j->text, QN_TO_NUL, NULL, &j->image, NULL, &error),
        &error);
}

static void render_with_sdl(void *state) {
    job *j = state;
    SDL_FreeSurface(j->surface);
    SDL_Surface *outline = TTF_RenderUTF8_Blended(j->outline, j->text, (SDL_Color){0, 0, 0, 255});
    SDL_Surface *fill = TTF_RenderUTF8_Blended(j->fill, j->text, (SDL_Color){255, 255, 255, 255});
    BENCH_REQUIRE(outline && fill, NULL);
    j->surface = SDL_CreateRGBSurfaceWithFormat(0, outline->w + SHADOW, outline->h + SHADOW, 32,
                                                SDL_PIXELFORMAT_ARGB8888);
    BENCH_REQUIRE(j->surface, NULL);
    SDL_SetSurfaceAlphaMod(outline, 128);
    SDL_BlitSurface(outline, NULL, j->surface, &(SDL_Rect){.x = SHADOW, .y = SHADOW});
    SDL_SetSurfaceAlphaMod(outline, 255);
    SDL_BlitSurface(outline, NULL, j->surface, NULL);
    SDL_BlitSurface(fill, NULL, j->surface, &(SDL_Rect){.x = OUTLINE, .y = OUTLINE});
    SDL_FreeSurface(outline);
    SDL_FreeSurface(fill);
}

/* The sums of green and of alpha, which both sides keep in a pixel's second and fourth bytes. */
static void weigh(const uint8_t *pixels, size_t count, double sums[2]) {
    for (size_t i = 0; i < count; i++) {
        sums[0] += pixels[4 * i + 1];
        sums[1] += pixels[4 * i + 3];
    }
}

/* SDL_ttf hints, so the pictures agree only roughly. */
static void check(const job *j) {
    double ours[2] = {0};
    double theirs[2] = {0};
    weigh(j->image.pixels, (size_t)j->image.width * (size_t)j->image.height, ours);
    weigh(j->surface->pixels, (size_t)j->surface->pitch / 4 * (size_t)j->surface->h, theirs);
    for (int i = 0; i < 2; i++)
        BENCH_REQUIRE(ours[i] > 0.8 * theirs[i] && ours[i] < 1.25 * theirs[i], NULL);
}

static void compare(bench *run, const char *name, const char *path, int face, const char *text) {
    qn_error error;
    job j = {
        .context = bench_context(run),
        .layout = qn_layout_create(bench_context(run), &error),
        .style = {.size = SIZE,
                  .effects = {.outline = OUTLINE,
                              .shadow = {SHADOW, SHADOW},
                              .shadow_color = {0, 0, 0, 128}}},
        .text = text,
        .fill = TTF_OpenFontIndex(path, SIZE, face),
        .outline = TTF_OpenFontIndex(path, SIZE, face),
    };
    j.style.font =
        qn_font_open(j.context, path, &(qn_font_options){.face = (char[]){(char)('0' + face), 0}}, &error);
    BENCH_REQUIRE(j.layout && j.style.font && j.fill && j.outline, &error);
    TTF_SetFontOutline(j.outline, OUTLINE);
    render(&j);
    render_with_sdl(&j);
    if (bench_compare(run, &(bench_case){name, "SDL2_ttf: two renders, three blits", 7, render,
                                         render_with_sdl, .state = &j}))
        check(&j);
    SDL_FreeSurface(j.surface);
    TTF_CloseFont(j.fill);
    TTF_CloseFont(j.outline);
    qn_image_free(j.context, &j.image);
    qn_layout_destroy(j.layout);
    qn_font_release(j.style.font);
}

void bench_image(bench *run) {
    if (!bench_wants(run, "image.label"))
        return;
    BENCH_REQUIRE(TTF_Init() == 0, NULL);
    /* In neither text do two glyphs share a slot of SDL_ttf's cache, which would have it rasterise again. */
    compare(run, "image.label/latin", BENCH_LATIN_FONT, 0, "Level 42 Up!");
    compare(run, "image.label/chinese", BENCH_CJK_FONT, BENCH_CJK_FACE, "今日任务已完成请领取奖励");
    TTF_Quit();
}
