/* Labels in outline fonts: the atlas, the content scale and effects. */
#include "base/utf8.h"
#include "support/fonts.h"
#include "support/pictures.h"

typedef struct outline_stage {
    test_world *world;
    qn_text_style style;
    qn_labels *pool;
    qn_draw_list *list;
} outline_stage;

static outline_stage open_with(test_world *world, const char *font, qn_effects effects) {
    outline_stage on = {world, {.size = 24, .effects = effects}, .list = test_list(world)};
    on.style.font = qn_font_open(world->context, font, NULL, &world->error);
    on.pool = qn_labels_create(world->context, &world->error);
    assert_ok(world, on.style.font && on.pool);
    return on;
}

static void close_all(outline_stage *on) {
    qn_font_release(on->style.font);
    qn_labels_destroy(on->pool);
    qn_draw_list_destroy(on->list);
}

static qn_label add_text(outline_stage *on, qn_point position, const char *text) {
    qn_label label = qn_label_create(on->pool, &(qn_label_options){on->style, .position = position}, NULL);
    assert_ok(on->world, qn_label_set_text(on->pool, label, text, QN_TO_NUL, &on->world->error));
    return label;
}

static bool draw_frame(outline_stage *on) {
    qn_draw_list_clear(on->list);
    return qn_labels_draw(on->pool, on->list, &on->world->error);
}

/* The pool's picture must be that of `text` drawn by a layout, in `style`, at `at`. */
static void assert_shows(outline_stage *on, const qn_text_style *style, const char *text, qn_point at) {
    test_world *world = on->world;
    float scale = qn_context_scale(world->context);
    assert_ok(world, draw_frame(on));
    qn_image drawn = test_render(world, on->list, 400, 150, scale);
    qn_layout *layout = qn_layout_create(world->context, NULL);
    qn_draw_list_clear(on->list);
    assert_ok(world,
              qn_layout_text(layout, style, text, QN_TO_NUL, &world->error) &&
                  qn_layout_draw(layout, on->list, &(qn_transform){1, 0, 0, 1, at.x, at.y}, &world->error));
    qn_image expected = test_render(world, on->list, 400, 150, scale);
    qn_draw_list_clear(on->list);
    qn_image blank = test_render(world, on->list, 400, 150, scale);
    assert_true(test_count_differences(&drawn, &blank, 0) > 100);
    assert_int_equal(test_count_differences(&drawn, &expected, 1), 0);
    qn_image_free(world->context, &drawn);
    qn_image_free(world->context, &expected);
    qn_image_free(world->context, &blank);
    qn_layout_destroy(layout);
}

static void a_label_follows_the_content_scale_onto_whole_pixels(void **state) {
    outline_stage on = open_with(*state, TEST_LATIN_FONT, (qn_effects){.outline = 2});
    add_text(&on, (qn_point){11.1F, 5.2F}, "Sharp");
    assert_shows(&on, &on.style, "Sharp", (qn_point){11, 5});
    assert_ok(on.world, qn_context_set_scale(on.world->context, 1.5F, &on.world->error));
    assert_shows(&on, &on.style, "Sharp", (qn_point){17 / 1.5F, 8 / 1.5F});
    assert_ok(on.world, qn_context_set_scale(on.world->context, 3, &on.world->error));
    assert_shows(&on, &on.style, "Sharp", (qn_point){11, 16 / 3.0F});
    close_all(&on);
}

static void a_centred_label_in_a_mixed_chain_lies_on_whole_pixels(void **state) {
    outline_stage on = open_with(*state, TEST_LATIN_FONT, (qn_effects){0});
    qn_font *members[] = {test_font(on.world, &(test_font_spec){.characters = "12"}), on.style.font};
    on.style.font = qn_font_chain(on.world->context, members, 2, NULL);
    qn_font_release(members[0]);
    qn_font_release(members[1]);
    qn_label label = add_text(&on, (qn_point){100.3F, 50.4F}, "Sharp");
    qn_label_set_anchor(on.pool, label, (qn_point){0.5F, 0.5F}, NULL);
    assert_ok(on.world, draw_frame(&on));
    const qn_vertex *corner = qn_draw_list_triangles(on.list, NULL)->vertices;
    assert_true(corner->x == (float)(int)corner->x && corner->y == (float)(int)corner->y);
    close_all(&on);
}

static void a_fading_label_hides_its_outline_behind_its_fill(void **state) {
    outline_stage on = open_with(*state, TEST_LATIN_FONT, (qn_effects){.outline = 3, .shadow = {2, 2}});
    qn_label label = add_text(&on, (qn_point){10, 10}, "1234");
    assert_shows(&on, &on.style, "1234", (qn_point){10, 10});
    qn_text_style faded = on.style;
    faded.color = (qn_color){255, 255, 255, 102};
    qn_label_set_opacity(on.pool, label, 0.4F, NULL);
    assert_shows(&on, &faded, "1234", (qn_point){10, 10});
    qn_label_set_opacity(on.pool, label, 1, NULL);
    assert_shows(&on, &on.style, "1234", (qn_point){10, 10});
    close_all(&on);
}

static void a_fading_label_blends_its_strike_once(void **state) {
    outline_stage on = open_with(*state, TEST_LATIN_FONT, (qn_effects){0});
    on.style.strike = true;
    qn_label label = add_text(&on, (qn_point){10, 10}, "1234");
    assert_ok(on.world, draw_frame(&on));
    qn_label_set_opacity(on.pool, label, 0.4F, NULL);
    on.style.color = (qn_color){255, 255, 255, 102};
    assert_shows(&on, &on.style, "1234", (qn_point){10, 10});
    close_all(&on);
}

static const char *hanzi_from(uint32_t first, size_t count, char *text) {
    char *end = text;
    for (uint32_t i = 0; i < count; i++)
        end += qn_utf8_encode(0x4E00 + first + i, end);
    *end = 0;
    return text;
}

static void a_still_label_keeps_its_glyphs_while_others_churn_the_atlas(void **state) {
    outline_stage on = open_with(*state, TEST_CJK_FONT, (qn_effects){0});
    qn_context *context = on.world->context;
    assert_ok(on.world,
              qn_atlas_configure(context, &(qn_atlas_options){.budget = 1 << 18}, &on.world->error));
    add_text(&on, (qn_point){5, 5}, "金币");
    qn_label chat = add_text(&on, (qn_point){0, 500}, "");
    char text[2000 * 3 + 1];
    for (uint32_t first = 0; first < 2000; first += 50) {
        qn_label_set_text(on.pool, chat, hanzi_from(first, 50, text), QN_TO_NUL, NULL);
        assert_ok(on.world, draw_frame(&on));
    }
    assert_true(qn_atlas_get_stats(context).evicted > 1000);
    assert_shows(&on, &on.style, "金币", (qn_point){5, 5});

    qn_label_set_text(on.pool, chat, hanzi_from(0, 2000, text), QN_TO_NUL, NULL);
    assert_ok(on.world, draw_frame(&on));
    assert_int_equal(qn_draw_list_triangles(on.list, NULL)->vertex_count, 2002 * 4);
    qn_label_set_visible(on.pool, chat, false, NULL);
    assert_shows(&on, &on.style, "金币", (qn_point){5, 5});
    close_all(&on);
}

static void a_font_can_be_released_and_replaced_under_a_label(void **state) {
    outline_stage on = open_with(*state, TEST_LATIN_FONT, (qn_effects){0});
    qn_label label = add_text(&on, (qn_point){0, 0}, "Swap");
    qn_font_release(on.style.font);
    assert_shows(&on, &on.style, "Swap", (qn_point){0, 0});
    on.style.font = qn_font_open(on.world->context, TEST_CJK_FONT, NULL, NULL);
    assert_ok(on.world, qn_label_set_font(on.pool, label, on.style.font, &on.world->error));
    assert_shows(&on, &on.style, "Swap", (qn_point){0, 0});
    close_all(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_label_follows_the_content_scale_onto_whole_pixels),
        FULL_TEST(a_centred_label_in_a_mixed_chain_lies_on_whole_pixels),
        FULL_TEST(a_fading_label_hides_its_outline_behind_its_fill),
        FULL_TEST(a_fading_label_blends_its_strike_once),
        FULL_TEST(a_still_label_keeps_its_glyphs_while_others_churn_the_atlas),
        FULL_TEST(a_font_can_be_released_and_replaced_under_a_label),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
