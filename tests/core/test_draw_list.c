/* Batches, clips and the expansion of instances to triangles. */
#include "base/geometry.h"
#include "draw/draw_list.h"
#include "draw/texture.h"
#include "support/pictures.h"

static const qn_blend normal = {0};

static void add_square(test_world *world, qn_draw_list *list, qn_texture *texture, qn_blend blend,
                       qn_placement placement) {
    qn_instance square = test_instance(0, 0, 0, 0, 8, 8);
    assert_ok(world, qn_draw_instances(list, texture, blend, &placement, &square, 1, &world->error));
}

static const qn_draw_data *triangles_of(test_world *world, qn_draw_list *list) {
    const qn_draw_data *data = qn_draw_list_triangles(list, &world->error);
    assert_ok(world, data);
    return data;
}

static void neighbours_with_one_state_merge(void **state) {
    test_world *world = *state;
    qn_texture *texture =
        test_noise(world, (qn_texture_info){.width = 8, .height = 8, .format = QN_PIXELS_RGBA});
    qn_placement placement = test_placement(0, 0, 0, 1);
    qn_draw_list *list = test_list(world);
    add_square(world, list, texture, normal, placement);
    add_square(world, list, texture, (qn_blend){QN_FACTOR_ONE, QN_FACTOR_ONE_MINUS_SRC_ALPHA}, placement);
    add_square(world, list, texture, (qn_blend){QN_FACTOR_ONE, QN_FACTOR_ONE}, placement);
    add_square(world, list, NULL, normal, placement);
    for (int i = 0; i < 4; i++) {
        if (i >= 2)
            assert_ok(world, qn_draw_push_clip(list, (qn_rect){1, 1, 5, 5}, NULL, &world->error));
        test_draw_rect(world, list, (qn_rect){0, 0, 4, 4}, QN_WHITE, normal);
        qn_draw_pop_clip(list);
    }
    const qn_draw_data *data = qn_draw_list_batches(list);
    assert_int_equal(data->batch_count, 5);
    static const uint32_t counts[] = {2, 1, 1, 12, 12};
    for (int i = 0; i < 5; i++)
        assert_int_equal(data->batches[i].count, counts[i]);
    assert_true(qn_is_normal_blend(data->batches[0].blend));

    data = triangles_of(world, list);
    assert_int_equal(data->batch_count, 4);
    assert_int_equal(data->batches[2].count, 18);
    qn_draw_list_destroy(list);
    qn_texture_release(texture);
}

static void a_few_retained_instances_join_the_sprites_around_them(void **state) {
    test_world *world = *state;
    qn_instance instances[4];
    for (int i = 0; i < 4; i++)
        instances[i] = test_instance(i, 0, 0, 0, 1, 1);
    qn_placement placements[2] = {test_placement(10, 0, 0, 1), test_placement(20, 0, 0, 1)};
    qn_instance_set set = {instances, (uint32_t[]){0, 1, 1, 0}, placements, 4, 2, .id = UINT64_MAX};
    qn_draw_list *list = test_list(world);
    add_square(world, list, NULL, normal, test_placement(5, 0, 0, 1));
    assert_ok(world, qn_draw_instance_range(list, NULL, normal, &set, 1, 3, &world->error));
    add_square(world, list, NULL, normal, test_placement(7, 0, 0, 1));
    assert_int_equal(qn_draw_list_batches(list)->batch_count, 1);
    const qn_draw_data *data = triangles_of(world, list);
    assert_int_equal(data->vertex_count, 20);
    static const float lefts[5] = {5, 21, 22, 13, 7};
    for (int i = 0; i < 5; i++)
        assert_true(data->vertices[i * 4].x == lefts[i]);
    qn_draw_list_destroy(list);
}

static void instances_become_the_right_vertices(void **state) {
    test_world *world = *state;
    qn_texture *texture =
        test_noise(world, (qn_texture_info){.width = 64, .height = 32, .format = QN_PIXELS_ALPHA});
    qn_placement placement = {.transform = {2, 1, -3, 4, 100, 200}, .color = {1, 2, 3, 4}};
    qn_instance instances[3] = {test_instance(-1, 2, 16, 8, 8, 4), test_instance(5, 5, 0, 0, 0, 9),
                                test_instance(-1, 2, 16, 8, 8, 4)};
    instances[2].u |= QN_TURNED;
    qn_draw_list *list = test_list(world);
    assert_ok(world, qn_draw_instances(list, texture, normal, &placement, instances, 3, &world->error));
    add_square(world, list, texture, normal, (qn_placement){.transform.tx = 5, .color = QN_WHITE});
    static const float wanted[8][4] = {
        {92, 207, 16, 8}, {108, 215, 24, 8},  {96, 231, 24, 12}, {80, 223, 16, 12},
        {92, 207, 20, 8}, {108, 215, 20, 16}, {96, 231, 16, 16}, {80, 223, 16, 8},
    };
    const qn_draw_data *data = triangles_of(world, list);
    assert_int_equal(data->vertex_count, 8);
    for (int i = 0; i < 8; i++) {
        qn_vertex vertex = {wanted[i][0], wanted[i][1], wanted[i][2] / 64, wanted[i][3] / 32,
                            placement.color};
        assert_memory_equal(&data->vertices[i], &vertex, sizeof vertex);
    }
    assert_int_equal(data->index_count, 12);
    assert_memory_equal(data->indices, ((uint32_t[]){0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}),
                        sizeof(uint32_t[12]));
    qn_draw_list_destroy(list);
    qn_texture_release(texture);
}

/* The same `shape` gives the same kinds of batch, with lengths that vary. */
static void add_random_frame(test_world *world, qn_draw_list *list, qn_texture *field, uint32_t shape) {
    for (int step = 0; step < 6; step++, shape /= 3) {
        for (uint32_t count = 1 + (test_random(world, 5) == 0); count; count--) {
            qn_placement placement = test_placement(test_random(world, 12), test_random(world, 12), 0, 2);
            placement.color = (qn_color){test_random(world, 99), 9, 9, 99};
            placement.spread = (int16_t)(test_random(world, 2) * 700);
            if (shape % 3)
                add_square(world, list, shape % 3 == 1 ? field : NULL, normal, placement);
            else
                test_draw_rect(world, list, (qn_rect){step, 3, 9, 9}, placement.color, normal);
        }
    }
}

/* Indices are kept from frame to frame, so a list that is reused must give what a new one does. */
static void triangles_do_not_depend_on_earlier_frames(void **state) {
    test_world *world = *state;
    qn_texture *field = test_disc_field(world, QN_FIELD_SDF);
    qn_draw_list *reused = test_list(world);
    for (uint32_t frame = 0; frame < 2000; frame++) {
        qn_draw_list *fresh = test_list(world);
        uint64_t seed = world->seed;
        add_random_frame(world, fresh, field, frame / 4 * 7);
        world->seed = seed;
        qn_draw_list_clear(reused);
        add_random_frame(world, reused, field, frame / 4 * 7);
        const qn_draw_data *wanted = triangles_of(world, fresh);
        const qn_draw_data *data = triangles_of(world, reused);
        assert_int_equal(data->index_count, wanted->index_count);
        assert_memory_equal(data->indices, wanted->indices, data->index_count * sizeof(uint32_t));
        qn_draw_list_destroy(fresh);
    }
    qn_draw_list_destroy(reused);
    qn_texture_release(field);
}

static void triangles_of_a_field_split_by_spread(void **state) {
    test_world *world = *state;
    qn_texture *field = test_disc_field(world, QN_FIELD_SDF);
    qn_draw_list *list = test_list(world);
    for (int i = 0; i < 5; i++) {
        qn_placement placement = test_placement(0, 0, 0, 1);
        placement.spread = i < 3 ? 300 : 0;
        add_square(world, list, field, normal, placement);
    }
    assert_int_equal(qn_draw_list_batches(list)->batch_count, 1);
    const qn_draw_data *data = triangles_of(world, list);
    assert_int_equal(data->batch_count, 2);
    assert_true(data->batches[0].spread == 300 && data->batches[0].count == 18 &&
                data->batches[1].spread == 0);
    qn_draw_list_destroy(list);
    qn_texture_release(field);
}

static void upright_clips_become_one_scissor(void **state) {
    test_world *world = *state;
    qn_draw_list *list = test_list(world);
    qn_transform quarter_turn = test_placement(20, 0, 90, 1).transform;
    assert_ok(world, qn_draw_push_clip(list, (qn_rect){2, 3, 10, 15}, &quarter_turn, &world->error));
    assert_ok(world, qn_draw_push_clip(list, (qn_rect){0, 0, 4, 50}, &(qn_transform){-2, 0, 0, 1, 12, 5},
                                       &world->error));
    add_square(world, list, NULL, normal, test_placement(0, 0, 0, 9));
    assert_ok(world, qn_draw_push_clip(list, (qn_rect){50, 50, 4, 4}, NULL, &world->error));
    test_draw_rect(world, list, (qn_rect){0, 0, 99, 99}, QN_WHITE, normal);

    const qn_draw_data *data = qn_draw_list_batches(list);
    assert_true(data->batch_count == 1 && data->batches[0].set);
    qn_pixel_rect scissor = qn_batch_scissor(&data->batches[0], 2, 22, 100);
    assert_memory_equal(&scissor, (&(qn_pixel_rect){8, 10, 14, 14}), sizeof scissor);
    qn_draw_list_destroy(list);
}

/* What a rotated clip leaves is the picture, masked by the clip's own shape. */
static void rotated_clips_cut_without_moving_texels(void **state) {
    test_world *world = *state;
    qn_texture *texture =
        test_noise(world, (qn_texture_info){.width = 8, .height = 8, .format = QN_PIXELS_RGBA});
    qn_draw_list *list = test_list(world);
    for (int degrees = 10; degrees < 360; degrees += 50) {
        qn_placement clip = test_placement(16, 16, degrees, 1.7F);
        if (degrees % 100 == 10)
            clip.transform = qn_transform_compose(&clip.transform, &(qn_transform){-1, 0, 0.3F, 1, 0, 0});
        qn_image images[3];
        for (int pass = 0; pass < 3; pass++) {
            qn_draw_list_clear(list);
            if (pass == 2)
                assert_ok(world,
                          qn_draw_push_clip(list, (qn_rect){0, 0, 8, 8}, &clip.transform, &world->error));
            add_square(world, list, pass ? texture : NULL, normal, pass ? test_placement(0, 0, 0, 4) : clip);
            images[pass] = test_render(world, list, 32, 32, 1);
        }
        for (int i = 0; i < 32 * 32 * 4; i++)
            images[1].pixels[i] &= images[0].pixels[i];
        assert_in_range(test_count_differences(&images[1], &images[2], 2), 0, 1);
        for (int pass = 0; pass < 3; pass++)
            qn_image_free(world->context, &images[pass]);
    }
    qn_draw_list_destroy(list);
    qn_texture_release(texture);
}

static void a_list_keeps_its_pages_and_moves_to_larger_ones(void **state) {
    test_world *world = *state;
    qn_draw_list *list = test_list(world);
    qn_texture *pages[2];
    for (int i = 0; i < 2; i++) {
        qn_texture_info info = {.width = 8 << i, .height = 8, .format = QN_PIXELS_ALPHA};
        pages[i] = qn_texture_create_writable(world->context, &info, &world->error);
        pages[i]->id = pages[0]->id;
        qn_placement placement = test_placement(0, 0, 0, 1);
        qn_instance instance = test_instance(0, 0, 0, 0, 4, 4);
        assert_ok(world, qn_draw_hold_page(list, pages[i], &world->error) &&
                             qn_draw_instances(list, pages[i], (qn_blend){0}, &placement, &instance, 1,
                                               &world->error));
        qn_texture_release(pages[i]);
    }
    const qn_draw_data *data = qn_draw_list_batches(list);
    assert_true(data->batch_count == 1 && data->batches[0].count == 2);
    assert_int_equal(qn_texture_get_info(data->batches[0].texture)->width, 16);
    size_t held = world->live_bytes;
    qn_draw_list_clear(list);
    assert_true(world->live_bytes < held - 16 * 8);
    qn_draw_list_destroy(list);
}

static bool fill(test_world *world, qn_draw_list *list) {
    static const qn_vertex corners[3] = {{.x = 0}, {.x = 9}, {.y = 9}};
    qn_placement placement = test_placement(4, 0, 30, 1);
    qn_instance square = test_instance(0, 0, 0, 0, 8, 8);
    qn_error *error = &world->error;
    for (int i = 0; i < 20; i++)
        if (!qn_draw_instances(list, NULL, normal, &placement, &square, 1, error) ||
            !qn_draw_triangles(list, NULL, normal, corners, 3, (uint32_t[]){0, 1, 2}, 3, error) ||
            (i > 15 && !qn_draw_push_clip(list, (qn_rect){0, 0, 5, 5}, &placement.transform, error)))
            return false;
    return qn_draw_list_triangles(list, error);
}

static bool create_and_fill(test_world *world, void *user) {
    (void)user;
    qn_draw_list *list = qn_draw_list_create(world->context, &world->error);
    bool filled = list && fill(world, list);
    qn_draw_list_destroy(list);
    return filled;
}

static void a_steady_frame_allocates_nothing_and_failure_is_survived(void **state) {
    test_world *world = *state;
    test_starve(world, create_and_fill, NULL);
    qn_draw_list *list = test_list(world);
    assert_ok(world, fill(world, list));
    size_t allocations = world->allocations;
    qn_draw_list_clear(list);
    assert_ok(world, fill(world, list));
    assert_int_equal(world->allocations, allocations);
    qn_draw_list_destroy(list);
}

static void bad_arguments_are_named(void **state) {
    test_world *world = *state;
    qn_error *error = &world->error;
    qn_draw_list *list = test_list(world);
    qn_vertex corners[3] = {{.x = 0}};
    uint32_t indices[3] = {0, 1, 3};
    assert_refused(world, qn_draw_triangles(list, NULL, normal, corners, 3, indices, 3, error),
                   QN_ERROR_ARGUMENT, "vertex 3");
    assert_refused(world, qn_draw_triangles(list, NULL, normal, corners, 3, indices, 2, error),
                   QN_ERROR_ARGUMENT, "whole triangles");
    assert_refused(world, qn_draw_triangles(list, NULL, (qn_blend){0, 99}, corners, 3, indices, 0, error),
                   QN_ERROR_ARGUMENT, "99");
    assert_refused(
        world,
        qn_draw_instances(list, NULL, normal, &(qn_placement){0}, &(qn_instance){0}, UINT32_MAX, error),
        QN_ERROR_LIMIT, "instances");
    for (int i = 0; i < QN_MAX_CLIP_DEPTH; i++) {
        qn_transform turn = test_placement(0, 0, 0.7F + i * 1.4F, 1).transform;
        assert_ok(world, qn_draw_push_clip(list, (qn_rect){-9, -9, 18, 18}, &turn, error));
    }
    assert_refused(world, qn_draw_push_clip(list, (qn_rect){0}, NULL, error), QN_ERROR_LIMIT, "64");
    assert_int_equal(qn_draw_list_batches(list)->batch_count, 0);
    add_square(world, list, NULL, normal, test_placement(-40, -40, 0, 10));
    assert_int_equal(qn_draw_list_batches(list)->vertex_count, 4 * QN_MAX_CLIP_DEPTH);
    qn_draw_list_destroy(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(neighbours_with_one_state_merge),
        CORE_TEST(a_few_retained_instances_join_the_sprites_around_them),
        CORE_TEST(instances_become_the_right_vertices),
        CORE_TEST(triangles_do_not_depend_on_earlier_frames),
        CORE_TEST(triangles_of_a_field_split_by_spread),
        CORE_TEST(upright_clips_become_one_scissor),
        CORE_TEST(rotated_clips_cut_without_moving_texels),
        CORE_TEST(a_list_keeps_its_pages_and_moves_to_larger_ones),
        CORE_TEST(a_steady_frame_allocates_nothing_and_failure_is_survived),
        CORE_TEST(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
