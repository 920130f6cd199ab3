#include "support/lettering.h"

#include "base/utf8.h"

qn_font *test_open_font(test_world *world, const char *name) {
    qn_font *font = qn_font_open(world->context, name, NULL, &world->error);
    assert_ok(world, font);
    return font;
}

test_lettering test_letter(test_world *world, const qn_text_style *style, const char *text) {
    test_lettering made;
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    assert_ok(world, layout && qn_text_image_render(layout, style, text, QN_TO_NUL, NULL, &made.image,
                                                    &made.frame, &world->error));
    qn_layout_destroy(layout);
    return made;
}

qn_image test_letter_by_list(test_world *world, const qn_text_style *style, const char *text,
                             qn_pixel_rect frame) {
    float scale = qn_context_scale(world->context);
    qn_transform shift = {1, 0, 0, 1, (float)-frame.x / scale, (float)-frame.y / scale};
    qn_draw_list *list = test_list(world);
    qn_layout *layout = qn_layout_create(world->context, &world->error);
    assert_ok(world, layout && qn_layout_text(layout, style, text, QN_TO_NUL, &world->error) &&
                         qn_layout_draw(layout, list, &shift, &world->error));
    qn_image image = test_render(world, list, frame.width, frame.height, scale);
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    return image;
}

double test_ink_area(test_world *world, const qn_text_style *style, const char *text) {
    qn_image image = test_letter(world, style, text).image;
    double sum = 0;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
        sum += image.pixels[4 * i + 3];
    qn_image_free(world->context, &image);
    return sum / 255;
}

void test_hanzi(uint32_t first, size_t count, char *text) {
    for (size_t i = 0; i < count; i++)
        text += qn_utf8_encode(0x4E00 + first + (uint32_t)i, text);
    *text = 0;
}
