#include <quoin/quoin.h>
#include <stdio.h>

int main(void) {
    qn_error error = {0};
    qn_context *quoin = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, &error);
    qn_font *font = quoin ? qn_font_open(quoin, "ui.qfont", NULL, &error) : NULL;
    qn_labels *labels = font ? qn_labels_create(quoin, &error) : NULL;
    qn_draw_list *list = labels ? qn_draw_list_create(quoin, &error) : NULL;
    qn_image picture = {0};
    qn_label_options gold = {.style.font = font, .format = {.prefix = "金币 ", .group = ","}};

    bool ok = list && qn_label_set_number(labels, qn_label_create(labels, &gold, &error), 1234567, &error) &&
              qn_labels_draw(labels, list, &error) && /* a game hands `list` to its back end here */
              qn_image_create(quoin, 160, 32, QN_PIXELS_RGBA, &picture, &error) &&
              qn_render(list, &picture, NULL, &error) &&
              qn_image_save_png(quoin, &picture, "hello.png", &error);
    if (!ok)
        fprintf(stderr, "%s: %s\n", error.file, error.message);

    qn_image_free(quoin, &picture);
    qn_draw_list_destroy(list);
    qn_labels_destroy(labels);
    qn_font_release(font);
    qn_context_destroy(quoin);
    return !ok;
}
