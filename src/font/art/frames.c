/* Fonts from the frames of a sheet. */
#include "base/error.h"
#include "draw/sheet.h"
#include "font/art/naming.h"
#include "font/art/pieces.h"

static bool add_frames(qn_art *art, const qn_sheet *sheet, const qn_art_naming *naming, qn_error *error) {
    qn_context *context = art->builder.context;
    const char **names = qn_alloc(context, sheet->frame_count, sizeof *names, error);
    if (!names)
        return false;
    for (size_t i = 0; i < sheet->frame_count; i++)
        names[i] = sheet->frames[i].name;
    qn_chooser chooser = {context, names, sheet->frame_count, .is_sheet = true};
    bool added = qn_choose_pictures(&chooser, naming, error);
    for (size_t i = 0; added && i < chooser.choices.count; i++) {
        qn_choice choice = chooser.choices.items[i];
        added = qn_art_add(art, choice.code, &sheet->frames[choice.picture], 0, error);
    }
    qn_array_free(context, &chooser.choices);
    qn_free(context, names);
    return added;
}

qn_font *qn_font_from_sheet(qn_context *context, const qn_sheet *sheet, const qn_art_naming *naming,
                            const qn_art_options *options, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(sheet, error))
        return NULL;
    qn_art art = {.builder.context = context};
    bool complete = (sheet->texture || qn_fail(error, QN_ERROR_ARGUMENT, "the sheet has no texture")) &&
                    qn_builder_set_texture(&art.builder, 0, sheet->texture, error) &&
                    add_frames(&art, sheet, naming, error);
    qn_font *font = qn_art_finish(&art, complete, options, error);
    if (!font)
        qn_error_blame(error, sheet->name);
    return font;
}
