#include "font/bitmap/packer.h"
#include "support/support.h"

enum {
    COUNT = 3000,
};

static void keeps_rectangles_apart_and_wastes_little(void **state) {
    test_world *world = *state;
    static qn_packed items[COUNT];
    double area = 0;
    for (size_t i = 0; i < COUNT; i++) {
        items[i].rect =
            (qn_pixel_rect){0, 0, 1 + (int32_t)test_random(world, 30), 1 + (int32_t)test_random(world, 30)};
        area += (items[i].rect.width + 2) * (items[i].rect.height + 2);
    }
    qn_packing packing;
    assert_ok(world, qn_pack_rects(world->context, items, COUNT, 256, 2, &packing, &world->error));
    assert_true(packing.width == 256 && packing.height == 256);
    assert_true(packing.page_count <= area / (256 * 256) / 0.9 + 1);
    for (size_t i = 0; i < COUNT; i++) {
        qn_pixel_rect a = items[i].rect;
        assert_true(a.x >= 2 && a.y >= 2 && a.x + a.width <= 254 && a.y + a.height <= 254);
        for (size_t j = 0; j < i; j++) {
            qn_pixel_rect b = items[j].rect;
            if (items[i].page == items[j].page)
                assert_true(a.x >= b.x + b.width + 2 || b.x >= a.x + a.width + 2 ||
                            a.y >= b.y + b.height + 2 || b.y >= a.y + a.height + 2);
        }
    }
}

static void takes_the_smallest_page_and_refuses_what_none_holds(void **state) {
    test_world *world = *state;
    qn_packed items[] = {{.rect = {.width = 40, .height = 20}}, {.rect = {0}}};
    qn_packing packing;
    assert_ok(world, qn_pack_rects(world->context, items, 2, 2048, 1, &packing, &world->error));
    assert_true(packing.width == 64 && packing.height == 32 && packing.page_count == 1);
    assert_refused(world, qn_pack_rects(world->context, items, 2, 41, 1, &packing, &world->error),
                   QN_ERROR_LIMIT, "40 by 20");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(keeps_rectangles_apart_and_wastes_little),
        CORE_TEST(takes_the_smallest_page_and_refuses_what_none_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
