/* Instances, clones and the pool. */
#include <stdio.h>
#include <string.h>

#include "support/pictures.h"
#include "support/scenes.h"
#include "text/style.h"

#define SPARKS TEST_ANIMATED "sparks.plist"

enum {
    WIDTH = 240,
    HEIGHT = 160,
    MOST_NODES = 2000
};

#define SAME(field) assert_memory_equal(&x.field, &y.field, sizeof x.field)

static void expect_same_timelines(qn_scene *scene, qn_node a, qn_node b) {
    qn_timeline_info x = {0};
    qn_timeline_info y = {0};
    assert_int_equal(qn_node_get_timeline(scene, a, &x, NULL), qn_node_get_timeline(scene, b, &y, NULL));
    assert_ptr_equal(x.prefab, y.prefab);
    SAME(frame), SAME(first), SAME(last), SAME(speed), SAME(is_playing), SAME(loops);
}

static void expect_same_nodes(test_world *world, qn_scene *scene, qn_node a, qn_node b) {
    qn_node_info x = test_node(world, scene, a);
    qn_node_info y = test_node(world, scene, b);
    SAME(kind), SAME(callback_kind), SAME(tag), SAME(action_tag), SAME(z_order), SAME(flags);
    SAME(position), SAME(anchor), SAME(scale), SAME(skew), SAME(size), SAME(world), SAME(color), SAME(blend);
    SAME(rule), SAME(fill), SAME(percent), SAME(scroll), SAME(content_size);
    assert_string_equal(x.name, y.name);
    assert_string_equal(x.class_name, y.class_name);
    assert_string_equal(x.custom_property, y.custom_property);
    assert_string_equal(x.text, y.text);
    assert_true(x.text_style == y.text_style || qn_text_style_equal(x.text_style, y.text_style));
    assert_int_equal(qn_node_particle_count(scene, a), qn_node_particle_count(scene, b));
    expect_same_timelines(scene, a, b);
    a = qn_node_first_child(scene, a);
    b = qn_node_first_child(scene, b);
    for (; a.index && b.index; a = qn_node_next_sibling(scene, a), b = qn_node_next_sibling(scene, b))
        expect_same_nodes(world, scene, a, b);
    assert_true(!a.index && !b.index);
}

/* Of a detached tree, alone. */
static qn_image picture_of(test_world *world, qn_scene *scene, qn_node node) {
    assert_ok(world, qn_node_move(scene, node, qn_scene_root(scene), NO_NODE, &world->error));
    qn_image image = test_render_scene(world, scene, WIDTH, HEIGHT, NULL);
    assert_ok(world, qn_node_move(scene, node, NO_NODE, NO_NODE, &world->error));
    return image;
}

/* Lets time pass for a detached tree alone, and returns a digest of its events. */
static uint32_t advance_alone(test_world *world, qn_scene *scene, qn_node node, float seconds) {
    assert_ok(world, qn_node_move(scene, node, qn_scene_root(scene), NO_NODE, &world->error) &&
                         qn_scene_advance(scene, seconds, &world->error) &&
                         qn_node_move(scene, node, NO_NODE, NO_NODE, &world->error));
    uint32_t digest = 0;
    for (qn_event event; qn_scene_next_event(scene, &event);)
        digest = digest * 31 + (uint32_t)event.frame * 16 + event.kind + 1;
    return digest;
}

static size_t differences_from(test_world *world, qn_scene *scene, qn_node node, const qn_image *expected) {
    qn_image image = picture_of(world, scene, node);
    size_t count = test_count_differences(&image, expected, 0);
    qn_image_free(world->context, &image);
    return count;
}

static size_t list_nodes(qn_scene *scene, qn_node node, qn_node *nodes, size_t count) {
    nodes[count++] = node;
    for (node = qn_node_first_child(scene, node); node.index && count < MOST_NODES;
         node = qn_node_next_sibling(scene, node))
        count = list_nodes(scene, node, nodes, count);
    return count;
}

/* One random change below `top`. Those that do not suit the node are refused, which is fine. */
static void change(test_world *world, qn_scene *scene, qn_node top, qn_prefab *cell, qn_texture *texture) {
    qn_node nodes[MOST_NODES];
    uint32_t count = (uint32_t)list_nodes(scene, top, nodes, 0);
    qn_node node = nodes[test_random(world, count)];
    qn_node other = nodes[test_random(world, count)];
    qn_node_info info = test_node(world, scene, node);
    qn_point point = {(float)test_random(world, 100), (float)test_random(world, 100)};
    qn_color color = {(uint8_t)test_random(world, 256), (uint8_t)test_random(world, 256), 90, 200};
    char word[16];
    snprintf(word, sizeof word, "%u", test_random(world, 9999));
    if (info.text_style && test_random(world, 2)) {
        qn_text_style style = *info.text_style;
        style.color = color;
        style.effects.outline = (float)test_random(world, 3);
        assert_ok(world, qn_node_set_text_style(scene, node, &style, &world->error) &&
                             qn_node_set_text(scene, node, word, QN_TO_NUL, &world->error));
        return;
    }
    qn_axis_rule rule = {(uint8_t)test_random(world, 4), 1, 1, 0, 0.5F, 0.4F, point.x, point.y};
    uint32_t flag = 2U << test_random(world, 9);
    int choice = (int)test_random(world, 24);
    /* clang-format off */
    switch (choice) {
    case 0: qn_node_set_position(scene, node, point, NULL); break;
    case 1: qn_node_set_size(scene, node, (qn_size){point.x + 9, point.y + 9}, NULL); break;
    case 2: qn_node_set_skew(scene, node, (qn_point){point.x / 4, point.y / 4}, NULL); break;
    case 3: qn_node_set_color(scene, node, color, NULL); break;
    case 4: qn_node_set_z_order(scene, node, (int32_t)test_random(world, 3) - 1, NULL); break;
    case 5: qn_node_set_flags(scene, node, flag, !(info.flags & flag), NULL); break;
    case 6: qn_node_set_name(scene, node, word, NULL); break;
    case 7: qn_node_set_custom_property(scene, node, word, NULL); break;
    case 8: qn_node_set_rule(scene, node, &(qn_layout_rule){rule, rule}, NULL); break;
    case 9: qn_node_set_fill(scene, node, &(qn_fill){test_random(world, 3), color, info.color, point}, NULL); break;
    case 10: qn_node_set_image(scene, node, &(qn_node_image){.texture = texture}, NULL); break;
    case 11: qn_node_set_scroll(scene, node, point, NULL); qn_node_set_percent(scene, node, point.x, NULL); break;
    case 12: qn_node_seek(scene, top, (int32_t)point.x, NULL); break;
    case 13: qn_node_create(scene, test_random(world, QN_NODE_PAGE_VIEW + 1), node, NULL); break;
    case 14: qn_scene_instantiate(scene, cell, node, NULL); break;
    case 15: qn_node_clone(scene, count < 200 ? node : NO_NODE, other, NULL); break;
    case 16: qn_node_move(scene, node, other, qn_node_first_child(scene, other), NULL); break;
    case 17: qn_node_play_range(scene, top, (int32_t)point.x / 4, 59, flag < 256, NULL); break;
    case 18: qn_node_set_speed(scene, node, point.x / 40, NULL); qn_node_resume(scene, node, NULL); break;
    case 19: qn_node_start_particles(scene, node, flag, NULL); qn_node_stop_particles(scene, other, NULL); break;
    case 20: qn_node_load_particles(scene, qn_node_create(scene, QN_NODE_PARTICLES, node, NULL), SPARKS, NULL); break;
    case 21: case 22: advance_alone(world, scene, top, point.x / 150); break;
    default: qn_node_destroy(scene, node.index == top.index ? NO_NODE : node, NULL);
    }
    /* clang-format on */
}

static void a_clone_is_the_same_and_then_independent(void **state) {
    test_world *world = *state;
    static const char *const files[] = {TEST_BACKPACK "cell.csb", TEST_GENERATED "containers.csb",
                                        TEST_GENERATED "easing.csb", TEST_ANIMATED "wizard.csd",
                                        TEST_ANIMATED "reward.csd"};
    qn_prefab *cell = test_prefab(world, files[0]);
    qn_texture *texture =
        test_noise(world, (qn_texture_info){.width = 9, .height = 7, .format = QN_PIXELS_RGBA});
    qn_scene *scene = test_scene(world);
    int rounds_that_changed = 0;
    for (int round = 0; round < 30; round++) {
        qn_node original = test_instantiate(world, scene, files[round % 5]);
        assert_ok(world, qn_node_move(scene, original, NO_NODE, NO_NODE, &world->error));
        for (int i = 0; i < 50; i++)
            change(world, scene, original, cell, texture);
        qn_node clone = qn_node_clone(scene, original, NO_NODE, &world->error);
        expect_same_nodes(world, scene, original, clone);

        /* They also go on alike: the clone has the rules, the clocks and the particles. */
        for (int i = 1; i < 4; i++)
            assert_int_equal(advance_alone(world, scene, original, 0.11F * (float)i),
                             advance_alone(world, scene, clone, 0.11F * (float)i));
        expect_same_nodes(world, scene, original, clone);
        for (int i = 0; i < 2; i++)
            assert_ok(world, qn_node_set_size(scene, i ? clone : original, (qn_size){WIDTH, HEIGHT},
                                              &world->error) &&
                                 qn_node_seek(scene, i ? clone : original, round, &world->error));
        expect_same_nodes(world, scene, original, clone);
        qn_image expected = picture_of(world, scene, original);
        assert_int_equal(differences_from(world, scene, clone, &expected), 0);

        qn_node changed = round & 1 ? clone : original;
        for (int i = 0; i < 50; i++)
            change(world, scene, changed, cell, texture);
        rounds_that_changed += differences_from(world, scene, changed, &expected) > 0;
        qn_node_destroy(scene, changed, NULL);
        qn_node kept = round & 1 ? original : clone;
        assert_int_equal(differences_from(world, scene, kept, &expected), 0);
        qn_node_destroy(scene, kept, NULL);
        qn_image_free(world->context, &expected);
    }
    assert_in_range(rounds_that_changed, 20, 30);
    qn_scene_destroy(scene);
    qn_texture_release(texture);
    qn_prefab_release(cell);
}

static void expect_pool_as_new(test_world *world, const char *name) {
    qn_prefab *prefab = test_prefab(world, name);
    qn_scene *scene = test_scene(world);
    qn_node pristine = qn_scene_instantiate(scene, prefab, NO_NODE, &world->error);
    qn_node played = qn_scene_instantiate(scene, prefab, NO_NODE, &world->error);
    assert_ok(world, qn_node_resume(scene, played, &world->error));
    uint32_t events = advance_alone(world, scene, played, 0.6F);
    qn_image picture = picture_of(world, scene, played);
    assert_ok(world, qn_scene_reserve(scene, prefab, 20, &world->error));
    for (int round = 0; round < 3; round++) {
        qn_node taken[20];
        size_t allocations = world->allocations;
        for (int i = 0; i < 20; i++)
            taken[i] = qn_scene_instantiate(scene, prefab, NO_NODE, &world->error);
        assert_int_equal(world->allocations, allocations);
        for (int i = 0; i < 20; i++) {
            expect_same_nodes(world, scene, pristine, taken[i]);
            assert_ok(world, qn_node_resume(scene, taken[i], &world->error));
            assert_int_equal(advance_alone(world, scene, taken[i], 0.6F), events);
            assert_int_equal(differences_from(world, scene, taken[i], &picture), 0);
            for (int j = 0; j < 9; j++)
                change(world, scene, taken[i], prefab, NULL);
        }
        for (int i = 0; i < 20; i++)
            qn_node_destroy(scene, taken[i], NULL);
    }
    qn_image_free(world->context, &picture);
    qn_scene_destroy(scene);
    qn_prefab_release(prefab);
}

static void pooled_instances_are_as_new_and_allocate_nothing(void **state) {
    expect_pool_as_new(*state, TEST_BACKPACK "cell.csb");
    expect_pool_as_new(*state, TEST_ANIMATED "wizard.csd");
}

static void copies_of_a_fading_text_allocate_nothing(void **state) {
    test_world *world = *state;
    qn_font *font = qn_font_open(world->context, TEST_BACKPACK "pixel.ttf", NULL, &world->error);
    const char *name = test_write_csd(world, "a.csd",
                                      "<N LabelText='12' OutlineEnabled='True' ctype='TextObjectData'/>", "");
    qn_prefab *prefab =
        qn_prefab_open(world->context, name, &(qn_prefab_options){.fallback_font = font}, &world->error);
    assert_ok(world, font && prefab);
    qn_scene *scene = test_scene(world);
    qn_draw_list *list = test_list(world);
    size_t allocations = 0;
    for (int i = 0; i < 10; i++) {
        allocations = i == 2 ? world->allocations : allocations;
        qn_node copy = qn_scene_instantiate(scene, prefab, qn_scene_root(scene), &world->error);
        qn_draw_list_clear(list);
        assert_ok(world, qn_node_set_color(scene, copy, (qn_color){255, 255, 255, i % 2 ? 128 : 255},
                                           &world->error) &&
                             qn_scene_draw(scene, list, NULL, &world->error));
        assert_int_equal(qn_draw_list_batches(list)->batches[0].set->instance_count, 4);
        qn_node_destroy(scene, copy, NULL);
    }
    assert_int_equal(world->allocations, allocations);
    qn_draw_list_destroy(list);
    qn_scene_destroy(scene);
    qn_prefab_release(prefab);
    qn_font_release(font);
}

static void the_backpack_is_small_and_takes_few_batches(void **state) {
    test_world *world = *state;
    qn_prefab *backpack = test_prefab(world, TEST_BACKPACK "backpack.csb");
    assert_int_equal(qn_prefab_get_info(backpack)->node_count, 701);
    qn_scene *scene = test_scene(world);
    size_t before = world->live_bytes;
    for (size_t copies = 1; copies <= 30; copies++) {
        assert_ok(world, qn_scene_instantiate(scene, backpack, copies == 1 ? qn_scene_root(scene) : NO_NODE,
                                              &world->error)
                             .index);
        assert_in_range(world->live_bytes - before, 1, copies * 701 * 200 - 1);
    }
    uint32_t batches;
    qn_image image = test_render_scene(world, scene, 960, 640, &batches);
    assert_in_range(batches, 1, 10);
    assert_int_equal(test_pixel(&image, 900, 600).a, 255);
    qn_image_free(world->context, &image);
    qn_scene_destroy(scene);
    qn_prefab_release(backpack);
}

static uint64_t reads_to_open(test_world *world, const char *name) {
    uint64_t before = qn_store_get_stats(world->context).reads;
    qn_prefab_release(test_prefab(world, name));
    return qn_store_get_stats(world->context).reads - before;
}

static void files_are_read_once_and_freed_with_their_last_node(void **state) {
    test_world *world = *state;
    assert_ok(world,
              qn_store_configure(world->context, &(qn_store_options){.uncached = true}, &world->error));
    /* Two scenes, four images, two fonts and a page. */
    assert_int_equal(reads_to_open(world, TEST_BACKPACK "backpack.csb"), 9);
    qn_scene *scene = test_scene(world);
    qn_node instance = test_instantiate(world, scene, TEST_BACKPACK "backpack.csb");
    assert_int_equal(reads_to_open(world, TEST_BACKPACK "../backpack/./backpack.csb"), 0);
    assert_int_equal(reads_to_open(world, TEST_BACKPACK "backpack1000.csb"), 1);
    qn_node count = qn_node_clone(scene, qn_node_find(scene, instance, "count"), NO_NODE, &world->error);
    qn_node_destroy(scene, instance, NULL);
    assert_string_equal(test_node(world, scene, count).name, "count");
    qn_node_destroy(scene, count, NULL);
    assert_int_equal(reads_to_open(world, TEST_BACKPACK "backpack.csb"), 9);
    qn_scene_destroy(scene);
}

static void copies_share_their_text_at_a_new_scale(void **state) {
    test_world *world = *state;
    qn_scene *scene = test_scene(world);
    qn_node backpack = test_instantiate(world, scene, TEST_BACKPACK "backpack.csb");
    qn_draw_list *list = test_list(world);
    assert_ok(world, qn_context_set_scale(world->context, 2, &world->error) &&
                         qn_scene_draw(scene, list, NULL, &world->error));
    const qn_text_style *after = test_node_at(world, scene, backpack, "cell_0/panel/title").text_style;
    assert_ptr_equal(after, test_node_at(world, scene, backpack, "cell_99/panel/title").text_style);
    qn_draw_list_destroy(list);
    qn_scene_destroy(scene);
}

static bool load_change_and_draw(test_world *world, void *name) {
    qn_error *error = &world->error;
    qn_prefab *prefab = qn_prefab_open(world->context, name, NULL, error);
    qn_scene *scene = prefab ? qn_scene_create(world->context, error) : NULL;
    qn_draw_list *list = scene ? qn_draw_list_create(world->context, error) : NULL;
    qn_node top = list ? qn_scene_instantiate(scene, prefab, qn_scene_root(scene), error) : NO_NODE;
    qn_node button = top.index ? qn_node_find(scene, top, "use") : NO_NODE;
    bool done = top.index && qn_node_set_name(scene, top, "renamed", error) &&
                (!button.index || (qn_node_set_text(scene, button, "Sell", QN_TO_NUL, error) &&
                                   qn_node_set_flags(scene, button, QN_NODE_ENABLED, false, error))) &&
                qn_node_play(scene, top, NULL, true, error) && qn_scene_advance(scene, 1.2F, error) &&
                qn_node_clone(scene, top, qn_scene_root(scene), error).index &&
                qn_scene_advance(scene, 1, error) && qn_scene_draw(scene, list, NULL, error);
    qn_draw_list_destroy(list);
    qn_scene_destroy(scene);
    qn_prefab_release(prefab);
    return done;
}

static void failed_allocations_are_survived(void **state) {
    test_starve(*state, load_change_and_draw, TEST_BACKPACK "backpack.csb");
    test_starve(*state, load_change_and_draw, TEST_GENERATED "easing.csb");
    test_starve(*state, load_change_and_draw, TEST_GENERATED "containers.csd");
    test_starve(*state, load_change_and_draw, TEST_ANIMATED "wizard.csd");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_clone_is_the_same_and_then_independent),
        FULL_TEST(pooled_instances_are_as_new_and_allocate_nothing),
        FULL_TEST(copies_of_a_fading_text_allocate_nothing),
        FULL_TEST(the_backpack_is_small_and_takes_few_batches),
        FULL_TEST(files_are_read_once_and_freed_with_their_last_node),
        FULL_TEST(copies_share_their_text_at_a_new_scale),
        FULL_TEST(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
