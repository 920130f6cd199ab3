/* Glyphs that enter the atlas while a back end draws or uploads must all reach the device. */
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include <quoin/backend.h>

#include "support/lettering.h"

enum {
    MOST_COPIES = 256,
    TEXT_GLYPHS = 16,
    LOADED_TEXTS = 120,
    FIRST_LOADED = LOADED_TEXTS, /* the drawing thread's own texts are numbered below this */
};

/* A renderer whose device keeps its textures in memory, and the loader that works beside it. */
typedef struct game {
    test_world *world;
    qn_text_style style;
    qn_layout *layout, *loader_layout;
    qn_draw_list *list;
    qn_mirror *mirror;
    qn_image copies[MOST_COPIES]; /* a handle is an index plus one */
    size_t loaded;                /* texts that the loader has prepared */
    bool load_failed;
    qn_error load_error;
    size_t loads_in_create, loads_in_update; /* texts that the next such callback prepares */
    /* Relaxed, so that they order nothing else and hide no race from the thread sanitizer. */
    atomic_size_t frames;
    atomic_bool done;
} game;

static void write_text(size_t number, char *text) {
    test_hanzi((uint32_t)number * TEXT_GLYPHS, TEXT_GLYPHS, text);
}

static void load(game *g, size_t count) {
    while (count--) {
        char text[TEXT_GLYPHS * 3 + 1];
        write_text(FIRST_LOADED + g->loaded++, text);
        g->load_failed |= !qn_text_prepare(g->loader_layout, &g->style, text, QN_TO_NUL, &g->load_error);
    }
}

/* Glyphs that come before the copy is made may or may not be in it; those that come after are not. */
static void upload(game *g, qn_image *copy, const qn_texture_info *info, qn_pixel_rect rect, size_t *loads) {
    assert_true(copy->pixels && copy->width == info->width && copy->height == info->height);
    assert_true(rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= info->width &&
                rect.y + rect.height <= info->height);
    size_t count = *loads;
    *loads = 0;
    load(g, count / 2);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        size_t at = ((size_t)y * info->width + rect.x) * info->format;
        memcpy(copy->pixels + at, info->pixels + at, (size_t)rect.width * info->format);
    }
    load(g, count - count / 2);
}

static uintptr_t create_copy(void *user, const qn_texture_info *info, qn_error *error) {
    (void)error;
    game *g = user;
    size_t index = 0;
    while (g->copies[index].pixels)
        assert_ok(g->world, ++index < MOST_COPIES);
    qn_image *copy = &g->copies[index];
    *copy = (qn_image){malloc((size_t)info->width * info->height * info->format), info->width, info->height,
                       info->format, true};
    upload(g, copy, info, (qn_pixel_rect){0, 0, info->width, info->height}, &g->loads_in_create);
    return index + 1;
}

static bool update_copy(void *user, uintptr_t handle, const qn_texture_info *info, qn_pixel_rect rect,
                        qn_error *error) {
    (void)error;
    game *g = user;
    upload(g, &g->copies[handle - 1], info, rect, &g->loads_in_update);
    return true;
}

static void destroy_copy(void *user, uintptr_t handle) {
    game *g = user;
    free(g->copies[handle - 1].pixels);
    g->copies[handle - 1].pixels = NULL;
}

static game *open_game(test_world *world, float size) {
    game *g = calloc(1, sizeof *g);
    assert_ok(world, g);
    g->world = world;
    g->style = (qn_text_style){test_open_font(world, TEST_CJK_FONT), size, .effects.outline = 1};
    g->list = test_list(world);
    g->layout = qn_layout_create(world->context, &world->error);
    g->loader_layout = qn_layout_create(world->context, &world->error);
    qn_mirror_device device = {create_copy, update_copy, destroy_copy, g};
    g->mirror = qn_mirror_create(world->context, &device, &world->error);
    assert_ok(world, g->layout && g->loader_layout && g->mirror);
    return g;
}

static void close_game(game *g) {
    qn_mirror_destroy(g->mirror);
    qn_draw_list_destroy(g->list);
    qn_layout_destroy(g->layout);
    qn_layout_destroy(g->loader_layout);
    qn_font_release(g->style.font);
    free(g);
}

/* Whether the texels under a triangle have ink, and are the same in the copy as in the texture. */
static bool reached_device(const qn_draw_data *data, const uint32_t *indices, const qn_texture_info *info,
                           const qn_image *copy) {
    qn_point low = {1, 1}, high = {0, 0};
    for (int i = 0; i < 3; i++) {
        const qn_vertex *corner = &data->vertices[indices[i]];
        low = (qn_point){fminf(low.x, corner->u), fminf(low.y, corner->v)};
        high = (qn_point){fmaxf(high.x, corner->u), fmaxf(high.y, corner->v)};
    }
    size_t left = (size_t)lroundf(low.x * info->width) * info->format;
    size_t right = (size_t)lroundf(high.x * info->width) * info->format;
    bool inked = false;
    for (long y = lroundf(low.y * info->height); y < lroundf(high.y * info->height); y++) {
        size_t row = (size_t)y * info->width * info->format;
        if (memcmp(copy->pixels + row + left, info->pixels + row + left, right - left) != 0)
            return false;
        for (size_t x = left; x < right && !inked; x++)
            inked = copy->pixels[row + x];
    }
    return inked;
}

/* One frame of `count` texts, as a back end would draw it. Every glyph must then be on the device. */
static void draw_frame(game *g, size_t first, size_t count) {
    test_world *world = g->world;
    qn_draw_list_clear(g->list);
    for (size_t i = 0; i < count; i++) {
        char text[TEXT_GLYPHS * 3 + 1];
        write_text(first + i, text);
        qn_transform place = {1, 0, 0, 1, 0, (float)i * 100};
        assert_ok(world, qn_layout_text(g->layout, &g->style, text, QN_TO_NUL, &world->error) &&
                             qn_layout_draw(g->layout, g->list, &place, &world->error));
    }
    const qn_draw_data *data = qn_draw_list_triangles(g->list, &world->error);
    assert_ok(world, data);
    assert_true(data->index_count >= count * TEXT_GLYPHS * 6);
    size_t blank = 0;
    for (const qn_batch *batch = data->batches; batch < data->batches + data->batch_count; batch++) {
        uintptr_t handle = qn_mirror_get(g->mirror, batch->texture, &world->error);
        assert_ok(world, handle);
        for (uint32_t i = batch->first; i < batch->first + batch->count; i += 3)
            blank += !reached_device(data, data->indices + i, qn_texture_get_info(batch->texture),
                                     &g->copies[handle - 1]);
    }
    qn_mirror_collect(g->mirror);
    assert_int_equal(blank, 0);
}

/* A glyph that was rasterised only now would be uploaded now, and prove nothing. */
static void assert_loaded_glyphs_are_on_the_device(game *g) {
    if (g->load_failed)
        fail_msg("qn_text_prepare: %s", g->load_error.message);
    uint64_t rasterized = qn_atlas_get_stats(g->world->context).rasterized;
    draw_frame(g, FIRST_LOADED, g->loaded);
    assert_int_equal(qn_atlas_get_stats(g->world->context).rasterized, rasterized);
}

static void load_inside_callbacks(test_world *world, float size, size_t texts) {
    game *g = open_game(world, size);
    g->loads_in_create = texts;
    draw_frame(g, 0, 1);
    assert_int_equal(g->loaded, texts);
    assert_loaded_glyphs_are_on_the_device(g);

    /* New glyphs may open a new texture instead of changing one, but not in every frame. */
    g->loads_in_update = texts;
    for (size_t frame = 1; frame < 10 && g->loads_in_update; frame++)
        draw_frame(g, frame, 1);
    assert_int_equal(g->loaded, 2 * texts);
    assert_loaded_glyphs_are_on_the_device(g);
    close_game(g);
}

static void a_few_glyphs_that_come_during_an_upload_reach_the_device(void **state) {
    load_inside_callbacks(*state, 16, 1);
}

static void so_do_enough_to_outgrow_the_texture(void **state) {
    load_inside_callbacks(*state, 56, 20);
}

/* Waits for a new frame before each text, so that the two threads overlap on any number of cores. */
static void *run_loader(void *user) {
    game *g = user;
    for (size_t i = 0; i < LOADED_TEXTS; i++) {
        while (atomic_load_explicit(&g->frames, memory_order_relaxed) <= i)
            sched_yield();
        load(g, 1);
    }
    atomic_store_explicit(&g->done, true, memory_order_relaxed);
    return NULL;
}

static void a_thread_loads_glyphs_while_another_draws(void **state) {
    test_world *world = *state;
    game *g = open_game(world, 28);
    pthread_t loader;
    assert_int_equal(pthread_create(&loader, NULL, run_loader, g), 0);
    while (!atomic_load_explicit(&g->done, memory_order_relaxed)) {
        size_t frame = atomic_fetch_add_explicit(&g->frames, 1, memory_order_relaxed);
        /* Every third frame wants the very glyphs that the loader is bringing. */
        draw_frame(g, frame % LOADED_TEXTS + (frame % 3 ? 0 : FIRST_LOADED), 1);
        /* Enlarged, so that the filter reads the texels around each glyph too. */
        qn_image image = test_render(world, g->list, 600, 60, 1.3F);
        qn_image_free(world->context, &image);
    }
    assert_int_equal(pthread_join(loader, NULL), 0);
    assert_loaded_glyphs_are_on_the_device(g);
    close_game(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_few_glyphs_that_come_during_an_upload_reach_the_device),
        FULL_TEST(so_do_enough_to_outgrow_the_texture),
        FULL_TEST(a_thread_loads_glyphs_while_another_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
