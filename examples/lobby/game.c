/* A game takes its font from the lobby, or from the file if it was started on its own. */
#include <quoin/quoin.h>
#include <stdio.h>

#include "system.h"

int main(void) {
    double start = now_milliseconds();
    qn_error error;
    bool attached = false;
    qn_font *font = NULL;
    qn_layout *layout = NULL;
    const qn_text_metrics *text = NULL;

    qn_context *context = qn_context_create(NULL, &error);
    if (context &&
        qn_share_attach(context, SHARE_NAME, beside_this_program(FONT_NAME).text, NULL, &attached, &error)
            .id &&
        (font = qn_font_open(context, FONT_NAME, NULL, &error)) &&
        (layout = qn_layout_create(context, &error)))
        text = qn_layout_text(layout, &(qn_text_style){.font = font}, "欢迎来到游戏大厅，开始斗地主！",
                              QN_TO_NUL, &error);
    double elapsed = now_milliseconds() - start;

    if (text)
        printf("game: %zu KB of its own, first text after %.3f ms, %g wide with %u missing, font from %s\n",
               private_kilobytes(), elapsed, text->width, (unsigned)text->missing_count,
               attached ? "the lobby" : "the file");
    else
        fprintf(stderr, "%s: %s\n", error.file, error.message);

    qn_layout_destroy(layout);
    qn_font_release(font);
    qn_context_destroy(context);
    return !text;
}
