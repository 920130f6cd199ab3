#include "scenes.h"

#include <string.h>

#include "base/compiler.h"
#include "draw/texture.h"

/* Where a pixel's centre is on a slanted edge, or between two texels, either side is right. */
#define DISPUTED_PIXELS 16

void assert_drawn_within(test_world *world, scene_painter paint, void *backend, qn_draw_list *list,
                         float scale, int tolerance) {
    qn_image wanted = test_render(world, list, SCENE_WIDTH, SCENE_HEIGHT, scale);
    qn_image drawn = paint(world, backend, list, scale);
    assert_in_range(test_count_differences(&wanted, &drawn, tolerance), 0, DISPUTED_PIXELS);
    memset(drawn.pixels, 0, (size_t)SCENE_WIDTH * SCENE_HEIGHT * 4);
    assert_true(test_count_differences(&wanted, &drawn, tolerance) > 20 * DISPUTED_PIXELS);
    qn_image_free(world->context, &wanted);
    qn_image_free(world->context, &drawn);
}

void assert_drawn_alike(test_world *world, scene_painter paint, void *backend, qn_draw_list *list,
                        float scale) {
    assert_drawn_within(world, paint, backend, list, scale, COLOR_TOLERANCE);
}

void draw_sprite(test_world *world, qn_draw_list *list, qn_texture *texture, qn_placement placement) {
    qn_instance whole = test_instance(0, 0, 0, 0, texture->info.width, texture->info.height);
    assert_ok(world, qn_draw_instances(list, texture, (qn_blend){0}, &placement, &whole, 1, &world->error));
}

static void add_shapes(test_world *world, qn_draw_list *list, qn_texture *texture, float y) {
    qn_instance pieces[3] = {test_instance(0, 0, 1, 2, 9, 7), test_instance(3, 3, 0, 0, 0, 9),
                             test_instance(-2, 8, 2, 1, 10, 6)};
    pieces[2].u |= QN_TURNED;
    qn_placement placements[] = {
        test_placement(4, y, 0, 1), test_placement(20.3F, y, 20, 1.4F), {.color = {9, 9, 9, 9}}};
    placements[1].color = (qn_color){200, 100, 0, 200};
    for (size_t i = 0; i < QN_COUNT(placements); i++)
        assert_ok(world,
                  qn_draw_instances(list, texture, (qn_blend){0}, &placements[i], pieces, 3, &world->error));

    qn_vertex corners[3] = {{36, y, 0, 0, {255, 0, 0, 255}},
                            {57, y + 3, 1, 0, {0, 99, 0, 99}},
                            {40, y + 17, 0, 1, {0, 0, 255, 255}}};
    assert_ok(world, qn_draw_triangles(list, texture, (qn_blend){0}, corners, 3, (uint32_t[]){0, 2, 1}, 3,
                                       &world->error));

    assert_ok(world, qn_draw_push_clip(list, (qn_rect){62.2F, y + 2, 27, 9.7F}, NULL, &world->error));
    draw_sprite(world, list, texture, test_placement(60, y, 0, 1));
    qn_transform turn = test_placement(84, y - 2, 35, 1).transform;
    assert_ok(world, qn_draw_push_clip(list, (qn_rect){0, 0, 12, 12}, &turn, &world->error));
    draw_sprite(world, list, texture, test_placement(77, y, 0, 1));
    qn_draw_pop_clip(list);
    qn_draw_pop_clip(list);
    test_draw_rect(world, list, (qn_rect){90, y, 8, 8}, (qn_color){0, 50, 100, 100}, (qn_blend){0});
}

void check_shapes(test_world *world, scene_painter paint, void *backend) {
    qn_draw_list *list = test_list(world);
    qn_texture *textures[4];
    for (int i = 0; i < 4; i++) {
        textures[i] = test_noise(world, (qn_texture_info){.width = 15,
                                                          .height = 13,
                                                          .format = i % 2 ? QN_PIXELS_ALPHA : QN_PIXELS_RGBA,
                                                          .filter = i / 2});
        add_shapes(world, list, textures[i], 1 + 19 * i);
    }
    assert_drawn_alike(world, paint, backend, list, 1);
    assert_drawn_alike(world, paint, backend, list, 2);
    assert_drawn_alike(world, paint, backend, list,
                       4.0F / 3); /* which puts no pixel's centre between two texels */
    for (int i = 0; i < 4; i++)
        qn_texture_release(textures[i]);
    qn_draw_list_destroy(list);
}

void check_blend_factors(test_world *world, scene_painter paint, void *backend) {
    qn_draw_list *list = test_list(world);
    test_draw_rect(world, list, (qn_rect){0, 0, 60, 60}, (qn_color){200, 90, 10, 220}, (qn_blend){0});
    /* Each factor on each side, but not every pair: Mesa compiles a shader for each. */
    for (int source = QN_FACTOR_ZERO; source <= QN_FACTOR_ONE_MINUS_DST_ALPHA; source++) {
        qn_blend blend = {source, 1 + (source + 3) % 10};
        test_draw_rect(world, list, (qn_rect){source * 5, 0, 5, 50}, (qn_color){120, 30, 150, 160}, blend);
    }
    assert_drawn_alike(world, paint, backend, list, 1);
    qn_draw_list_destroy(list);
}

void check_fields(test_world *world, scene_painter paint, void *backend) {
    static const struct {
        float scale;
        int16_t spread;
        uint16_t softness;
    } styles[] = {{1.5F, 0, 0}, {1.2F, 600, 0}, {1, -400, 900}, {0.4F, 9000, 9000}};
    for (qn_field field = QN_FIELD_SDF; field <= QN_FIELD_MSDF; field++) {
        qn_texture *texture = test_disc_field(world, field);
        qn_draw_list *list = test_list(world);
        for (int row = 0; row < 2; row++) {
            qn_transform turn = test_placement(0, 80, 7, 1).transform;
            if (row)
                assert_ok(world, qn_draw_push_clip(list, (qn_rect){0, 0, 200, 60}, &turn, &world->error));
            for (size_t i = 0; i < QN_COUNT(styles); i++) {
                qn_placement placement = test_placement(10 + 48 * i, 5 + 70 * row, 10 * i, styles[i].scale);
                placement.spread = styles[i].spread;
                placement.softness = styles[i].softness;
                draw_sprite(world, list, texture, placement);
            }
        }
        assert_drawn_within(world, paint, backend, list, 1, FIELD_TOLERANCE);
        qn_draw_list_destroy(list);
        qn_texture_release(texture);
    }
}

void check_texture_update(test_world *world, scene_painter paint, void *backend) {
    qn_texture_info info = {.width = 100, .height = 70, .format = QN_PIXELS_ALPHA};
    uint8_t *pixels;
    qn_texture *texture = qn_texture_create_writable(world->context, &info, &pixels, &world->error);
    assert_ok(world, texture);
    memset(pixels, 99, 100 * 70);
    qn_draw_list *list = test_list(world);
    /* On an opaque ground, since SDL 3's software blit makes what it touches opaque. */
    test_draw_rect(world, list, (qn_rect){0, 0, 110, 80}, (qn_color){0, 0, 80, 255}, (qn_blend){0});
    draw_sprite(world, list, texture, test_placement(3, 4, 0, 1));
    assert_drawn_alike(world, paint, backend, list, 1);
    for (int y = 35; y < 55; y++)
        memset(pixels + y * 100 + 70, y * 4, 9);
    qn_texture_mark_changed(texture, (qn_pixel_rect){70, 35, 9, 20});
    assert_drawn_alike(world, paint, backend, list, 1);
    qn_draw_list_destroy(list);
    qn_texture_release(texture);
}
