#include <pthread.h>
#include <quoin/backend.h>
#include <string.h>

#include "support/lettering.h"

enum {
    LINE = 20, /* hanzi */
    VISIBLE_LINES = 25,
    MOST_HANZI = 3000,
};

typedef struct stage {
    test_world *world;
    qn_text_style style;
    qn_layout *layout;
    qn_draw_list *list;
    char text[3 * MOST_HANZI + 1];
} stage;

static void begin(stage *s, test_world *world, qn_atlas_options options) {
    *s = (stage){world,
                 {.font = test_open_font(world, TEST_CJK_FONT "#2"), .size = 24, .width = 24 * LINE},
                 .layout = qn_layout_create(world->context, &world->error),
                 .list = test_list(world)};
    assert_ok(world, s->layout && qn_atlas_configure(world->context, &options, &world->error));
}

static void end(stage *s) {
    qn_draw_list_destroy(s->list);
    qn_layout_destroy(s->layout);
    qn_font_release(s->style.font);
}

static bool draw_hanzi(stage *s, uint32_t first, size_t count) {
    test_hanzi(first, count, s->text);
    return qn_layout_text(s->layout, &s->style, s->text, QN_TO_NUL, &s->world->error) &&
           qn_layout_draw(s->layout, s->list, NULL, &s->world->error);
}

static qn_image picture_of(stage *s) {
    return test_render(s->world, s->list, 24 * LINE, 200, 1);
}

static void assert_list_shows(stage *s, const qn_image *expected) {
    qn_image shown = picture_of(s);
    assert_int_equal(test_count_differences(&shown, expected, 0), 0);
    qn_image_free(s->world->context, &shown);
}

static qn_atlas_stats stats_of(const stage *s) {
    return qn_atlas_get_stats(s->world->context);
}

/* Doubling would end at 4 MB, and clear as much again on the way. */
static void a_long_text_grows_its_page_to_fit(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){0});
    assert_ok(s.world, draw_hanzi(&s, 0, MOST_HANZI));
    assert_int_equal(stats_of(&s).pages, 1);
    assert_in_range(stats_of(&s).bytes, 22 * 22 * MOST_HANZI, 3 << 20);
    end(&s);
}

static void a_chat_of_20000_hanzi_runs_flat_in_4_mb(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 4 << 20});
    assert_ok(s.world, draw_hanzi(&s, 0, (size_t)LINE * VISIBLE_LINES));
    qn_image first = picture_of(&s);
    size_t after_one_round = 0;
    for (uint32_t frame = 0; frame <= 2 * 20000 / (2 * LINE); frame++) {
        qn_draw_list_clear(s.list);
        assert_ok(s.world, draw_hanzi(&s, frame * 2 * LINE % 20000, (size_t)LINE * VISIBLE_LINES));
        assert_true(stats_of(&s).bytes <= 4 << 20);
        after_one_round = frame == 20000 / (2 * LINE) ? s.world->live_bytes : after_one_round;
    }
    assert_true(stats_of(&s).evicted > 30000);
    assert_true(s.world->live_bytes < after_one_round + after_one_round / 100);
    assert_list_shows(&s, &first);

    /* Each page now has glyphs in use, and there is still room for a new kind. */
    assert_ok(s.world, draw_hanzi(&s, 17000, MOST_HANZI));
    s.style.effects.gradient_top = (qn_color){255, 0, 0, 255};
    assert_ok(s.world, draw_hanzi(&s, 0, LINE));
    qn_image_free(s.world->context, &first);
    end(&s);
}

static void evicts_the_least_recently_used(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 256 << 10});
    for (uint32_t i = 1; i < 60; i++) {
        uint64_t before = stats_of(&s).rasterized;
        qn_draw_list_clear(s.list);
        assert_ok(s.world, draw_hanzi(&s, 0, LINE));
        assert_int_equal(stats_of(&s).rasterized - before, i == 1 ? LINE : 0);
        qn_draw_list_clear(s.list);
        assert_ok(s.world, draw_hanzi(&s, i * LINE, LINE));
    }
    uint64_t before = stats_of(&s).rasterized;
    assert_ok(s.world, draw_hanzi(&s, LINE, LINE));
    assert_int_equal(stats_of(&s).rasterized - before, LINE);
    end(&s);
}

static void a_glyph_past_the_budget_is_drawn(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 256 << 10});
    s.style.size = 1000;
    assert_ok(s.world, draw_hanzi(&s, 100, 1));
    assert_true(stats_of(&s).bytes > 256 << 10);
    end(&s);
}

static void a_list_keeps_its_glyphs_as_the_atlas_grows_and_is_emptied(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 256 << 10});
    assert_ok(s.world, draw_hanzi(&s, 0, 100));
    qn_image before = picture_of(&s);
    test_hanzi(100, 1000, s.text);
    assert_ok(s.world,
              qn_layout_text(s.layout, &s.style, s.text, QN_TO_NUL, &s.world->error) &&
                  qn_layout_draw(s.layout, s.list, &(qn_transform){1, 0, 0, 1, 0, 300}, &s.world->error));
    assert_list_shows(&s, &before);
    assert_ok(s.world,
              qn_atlas_configure(s.world->context, &(qn_atlas_options){.budget = 1 << 16}, &s.world->error));
    assert_int_equal(stats_of(&s).bytes, 0);
    assert_list_shows(&s, &before);
    qn_image_free(s.world->context, &before);
    end(&s);
}

static void glyphs_of_every_size_take_turns_without_a_trace(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 512 << 10});
    /* Enlarged, so that filtering would show anything left beside a glyph. */
    qn_transform between = {2, 0, 0, 2, 0, 0};
    qn_image first = {0};
    for (int round = 0; round < 6; round++) {
        s.style.size = 24;
        assert_ok(s.world, draw_hanzi(&s, 0, LINE));
        qn_draw_list_clear(s.list);
        assert_ok(s.world, qn_layout_draw(s.layout, s.list, &between, &s.world->error));
        if (round == 0)
            first = picture_of(&s);
        assert_list_shows(&s, &first);
        for (int i = 0; i < 60; i++) {
            qn_draw_list_clear(s.list);
            s.style.size = (float)(6 + test_random(s.world, i % 20 ? 60 : 240));
            assert_ok(s.world, draw_hanzi(&s, test_random(s.world, 9000), s.style.size > 66 ? 1 : 12));
        }
    }
    assert_true(stats_of(&s).evicted > 2000);
    qn_image_free(s.world->context, &first);
    end(&s);
}

static void deferred_glyphs_are_capped_and_outlive_their_font(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){0});
    assert_ok(s.world, draw_hanzi(&s, 0, 100));
    qn_image whole = picture_of(&s);
    end(&s);

    begin(&s, *state, (qn_atlas_options){.deferred = true});
    assert_ok(s.world, draw_hanzi(&s, 0, 100));
    qn_layout_clear(s.layout);
    qn_font_release(s.style.font);
    s.style.font = NULL;
    for (size_t left = 100; left; left -= 25) {
        assert_int_equal(stats_of(&s).pending, left);
        assert_ok(s.world, qn_atlas_rasterize(s.world->context, 25, &s.world->error));
    }
    assert_int_equal(stats_of(&s).pending, 0);
    assert_list_shows(&s, &whole);
    qn_image_free(s.world->context, &whole);
    end(&s);
}

static void an_image_never_waits_and_preparing_works_ahead(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.deferred = true});
    assert_true(test_ink_area(s.world, &s.style, "永永") > 200);
    assert_ok(s.world, qn_atlas_configure(s.world->context, NULL, &s.world->error));
    test_hanzi(0, 50, s.text);
    assert_ok(s.world, qn_text_prepare(s.layout, &s.style, s.text, QN_TO_NUL, &s.world->error));
    uint64_t prepared = stats_of(&s).rasterized;
    assert_ok(s.world, draw_hanzi(&s, 10, 30));
    assert_int_equal(stats_of(&s).rasterized, prepared);
    end(&s);
}

typedef struct errand {
    void (*task)(void *job, uint32_t index);
    void *job;
    uint32_t index;
} errand;

static void *run_errand(void *given) {
    const errand *e = given;
    e->task(e->job, e->index);
    return NULL;
}

static void run_on_threads(void *calls, void (*task)(void *job, uint32_t index), void *job, uint32_t count) {
    pthread_t threads[4];
    errand errands[4];
    for (uint32_t i = 0; i < count; i++) {
        errands[i] = (errand){task, job, i};
        pthread_create(&threads[i], NULL, run_errand, &errands[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    ++*(int *)calls;
}

static void workers_draw_the_same_picture(void **state) {
    stage s;
    int calls = 0;
    begin(&s, *state, (qn_atlas_options){0});
    s.style.effects.outline = 2;
    assert_ok(s.world, draw_hanzi(&s, 0, 120));
    qn_image alone = picture_of(&s);
    end(&s);

    begin(&s, *state, (qn_atlas_options){.budget = 512 << 10, .workers = {4, run_on_threads, &calls}});
    s.style.effects.outline = 2;
    assert_ok(s.world, draw_hanzi(&s, 1000, 1000));
    qn_draw_list_clear(s.list);
    assert_ok(s.world, draw_hanzi(&s, 0, 120));
    assert_int_equal(calls, 2);
    assert_list_shows(&s, &alone);
    qn_image_free(s.world->context, &alone);
    end(&s);
}

typedef struct sharing {
    stage *stage;
    qn_image images[4];
} sharing;

static void letter_on_own_layout(void *job, uint32_t index) {
    sharing *shared = job;
    qn_context *context = shared->stage->world->context;
    qn_layout *layout = qn_layout_create(context, NULL);
    char text[3 * LINE + 1];
    for (uint32_t i = 30; i--;) {
        test_hanzi(i * (index + 1) * LINE, LINE, text);
        qn_image_free(context, &shared->images[index]);
        qn_text_image_render(layout, &shared->stage->style, text, QN_TO_NUL, NULL, &shared->images[index],
                             NULL, NULL);
    }
    qn_layout_destroy(layout);
}

static void threads_share_a_font_and_the_atlas(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){.budget = 256 << 10});
    sharing shared = {.stage = &s};
    run_on_threads(&(int){0}, letter_on_own_layout, &shared, 4);
    test_hanzi(0, LINE, s.text);
    qn_image expected = test_letter(s.world, &s.style, s.text).image;
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(test_count_differences(&shared.images[i], &expected, 0), 0);
        qn_image_free(s.world->context, &shared.images[i]);
    }
    qn_image_free(s.world->context, &expected);
    end(&s);
}

static uintptr_t create_copy(void *user, const qn_texture_info *info, qn_error *error) {
    (void)user, (void)info, (void)error;
    return 1;
}

static bool count_upload(void *pixels, uintptr_t handle, const qn_texture_info *info, qn_pixel_rect rect,
                         qn_error *error) {
    (void)handle, (void)info, (void)error;
    *(int *)pixels += rect.width * rect.height;
    return true;
}

static void destroy_copy(void *user, uintptr_t handle) {
    (void)user, (void)handle;
}

static void a_steady_frame_uploads_and_allocates_nothing(void **state) {
    stage s;
    begin(&s, *state, (qn_atlas_options){0});
    int uploaded = 0;
    qn_mirror_device device = {create_copy, count_upload, destroy_copy, &uploaded};
    qn_mirror *mirror = qn_mirror_create(s.world->context, &device, &s.world->error);
    static const size_t counts[] = {100, 100, 100, 101};
    for (size_t frame = 0; frame < 4; frame++) {
        size_t allocations = s.world->allocations;
        qn_draw_list_clear(s.list);
        assert_ok(s.world, draw_hanzi(&s, 0, counts[frame]));
        assert_ok(s.world,
                  qn_mirror_get(mirror, qn_draw_list_batches(s.list)->batches[0].texture, &s.world->error));
        if (frame == 2)
            assert_true(uploaded == 0 && s.world->allocations == allocations);
    }
    assert_true(uploaded > 0 && uploaded <= 64 * 64);
    qn_mirror_destroy(mirror);
    end(&s);
}

static bool draw_everything(test_world *world, void *font) {
    qn_text_style style = {.font = font, .color = {255, 255, 255, 128}, .bold = true, .underline = true};
    style.effects = (qn_effects){.outline = 1, .glow = 2, .gradient_top = {255, 0, 0, 255}};
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    qn_draw_list *list = layout ? qn_draw_list_create(world->context, &world->error) : NULL;
    qn_image image = {0};
    bool drawn = list && qn_text_image_render(layout, &style, "ILK", 3, NULL, &image, NULL, &world->error) &&
                 qn_layout_draw(layout, list, NULL, &world->error);
    qn_image_free(world->context, &image);
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    qn_atlas_configure(world->context, NULL, NULL);
    return drawn;
}

static bool open_and_draw(test_world *world, void *name) {
    qn_font *font = qn_font_open(world->context, name, NULL, &world->error);
    bool drawn = font && draw_everything(world, font);
    qn_font_release(font);
    return drawn;
}

static void survives_every_failed_allocation(void **state) {
    test_starve(*state, open_and_draw, TEST_OUTLINE_FIXTURES "collection.ttc#1");
    test_starve(*state, open_and_draw, TEST_OUTLINE_FIXTURES "painted.ttf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_long_text_grows_its_page_to_fit),
        FULL_TEST(a_chat_of_20000_hanzi_runs_flat_in_4_mb),
        FULL_TEST(evicts_the_least_recently_used),
        FULL_TEST(a_glyph_past_the_budget_is_drawn),
        FULL_TEST(a_list_keeps_its_glyphs_as_the_atlas_grows_and_is_emptied),
        FULL_TEST(glyphs_of_every_size_take_turns_without_a_trace),
        FULL_TEST(deferred_glyphs_are_capped_and_outlive_their_font),
        FULL_TEST(an_image_never_waits_and_preparing_works_ahead),
        FULL_TEST(workers_draw_the_same_picture),
        FULL_TEST(threads_share_a_font_and_the_atlas),
        FULL_TEST(a_steady_frame_uploads_and_allocates_nothing),
        FULL_TEST(survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
