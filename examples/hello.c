#include <quoin/quoin.h>
#include <stdio.h>

int main(void) {
    qn_error error = {0};
    qn_context *quoin = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, &error);
    qn_font *font = qn_font_open(quoin, "ui.qfont", NULL, &error);
    if (!font) {
        fprintf(stderr, "%s: %s\n", error.file, error.message);
        qn_context_destroy(quoin);
        return 1;
    }

    /* Once: make a label. */
    qn_labels *labels = qn_labels_create(quoin, &error);
    qn_label_options options = {.style.font = font, .format = {.prefix = "金币 ", .group = ","}};
    qn_label gold = qn_label_create(labels, &options, &error);
    qn_draw_list *list = qn_draw_list_create(quoin, &error);

    /* In each frame: change it, and draw. */
    qn_label_set_number(labels, gold, 1234567, &error);
    qn_draw_list_clear(list);
    qn_labels_draw(labels, list, &error);

    /* A game gives the list to its back end. This program saves it as a picture. */
    qn_image picture = {0};
    qn_image_create(quoin, 160, 32, QN_PIXELS_RGBA, &picture, &error);
    qn_render(list, &picture, NULL, &error);
    qn_image_save_png(quoin, &picture, "hello.png", &error);
    if (error.kind)
        fprintf(stderr, "%s\n", error.message);

    qn_image_free(quoin, &picture);
    qn_draw_list_destroy(list);
    qn_labels_destroy(labels);
    qn_font_release(font);
    qn_context_destroy(quoin);
    return error.kind != 0;
}
