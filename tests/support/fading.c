#include "support/fading.h"

#include <math.h>
#include <stdio.h>

enum {
    SCRIPTS = 3,
    SHADOWS = 3,
    MARGIN = 14, /* room for the effects at the left; a line has its own above it */
};

static const char *const texts[SCRIPTS] = {"Quick\nWavy!", "12,345\n67890", "屠龙刀\n暴击鑫"};
static const char *const script_names[SCRIPTS] = {"Latin", "digits", "hanzi"};
static const char *const shadow_names[SHADOWS] = {"no", "sharp", "blurred"};

static qn_image paint(test_world *world, const test_fade *fade, qn_draw_list *list) {
    return fade->paint ? fade->paint(world, fade->backend, list, 1)
                       : test_render(world, list, TEST_FADE_WIDTH, TEST_FADE_HEIGHT, 1);
}

static double measure(test_world *world, const test_fade *fade, qn_text_style style, const char *text) {
    qn_text_style faded = style;
    faded.color.a = fade->opacity;
    test_lettering exact = test_letter(world, &faded, text);
    test_text shown = {style, text, {MARGIN, (float)-exact.frame.y}, .opacity = fade->opacity};
    char tagged[64];
    if (fade->as_span) {
        snprintf(tagged, sizeof tagged, "<color=#%02x%02x%02x%02x>%s</color>", style.color.r, style.color.g,
                 style.color.b, fade->opacity, text);
        shown.text = tagged;
        shown.opacity = 255;
        shown.style.markup = true;
        shown.style.color = (qn_color){0};
    }
    test_board board = test_open_board(world, fade->way);
    board.ground = fade->ground;
    test_board_add(&board, shown);
    assert_ok(world, test_board_draw(&board));
    qn_image drawn = paint(world, fade, board.list);
    double error = test_ink_error(&drawn, &exact.image, MARGIN + exact.frame.x, 0, fade->ground);
    qn_image_free(world->context, &drawn);
    qn_image_free(world->context, &exact.image);
    test_close_board(&board);
    return error;
}

static qn_text_style make_style(qn_font *font, float size, bool light_fill, int shadow) {
    static const qn_color light = {255, 240, 170, 255}, dark = {40, 16, 8, 255};
    qn_text_style style = {font, size, .color = light_fill ? light : dark,
                           .effects = {.outline = size / 12, .outline_color = light_fill ? dark : light}};
    if (shadow) {
        style.effects.shadow = (qn_point){size / 24, size / 12};
        style.effects.shadow_blur = shadow == 2 ? size / 12 : 0;
    }
    return style;
}

bool test_fades_closely(test_world *world, test_fade fade) {
    qn_font *latin = test_open_font(world, TEST_LATIN_FONT), *cjk = test_open_font(world, TEST_CJK_FONT);
    double worst[SHADOWS][2] = {{0}};
    bool close = true;
    for (int i = 0; i < SCRIPTS * SHADOWS * 4; i++) {
        bool light_fill = i % 2 == 0;
        float size = i / 2 % 2 ? 24 : 48;
        int shadow = i / 4 % SHADOWS, script = i / 4 / SHADOWS;
        double error = measure(world, &fade, make_style(script == 2 ? cjk : latin, size, light_fill, shadow),
                               texts[script]);
        worst[shadow][!light_fill] = fmax(worst[shadow][!light_fill], error);
        if (error > (shadow ? fade.bound_with_shadow : fade.bound)) {
            print_message("  too far: %.2f for %s %s at %g px with %s shadow\n", error,
                          light_fill ? "light" : "dark", script_names[script], size, shadow_names[shadow]);
            close = false;
        }
    }
    print_message(
        "%s at %d/255, worst of light and dark fills: %.2f %.2f; sharp shadow %.2f %.2f; blurred %.2f %.2f\n",
        fade.name, fade.opacity, worst[0][0], worst[0][1], worst[1][0], worst[1][1], worst[2][0],
        worst[2][1]);
    qn_font_release(latin);
    qn_font_release(cjk);
    return close;
}
