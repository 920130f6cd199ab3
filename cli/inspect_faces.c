#include <stdio.h>

#include "inspect.h"

static json_t *outline_face_as_json(const qn_sfnt_face_info *face) {
    json_t *axes = json_array(), *instances = json_array();
    for (const qn_axis_info *axis = face->axes; axis < face->axes + face->axis_count; axis++)
        json_array_append_new(axes,
                              json_pack("{so so so so}", "tag", cli_json_text(axis->tag), "min",
                                        cli_json_number(axis->least), "default", cli_json_number(axis->usual),
                                        "max", cli_json_number(axis->most)));
    for (uint32_t i = 0; i < face->instance_count; i++)
        json_array_append_new(instances, cli_json_text(face->instances[i]));
    return json_pack("{sI so so sb sb sb sI sI sI so so}", "index", (json_int_t)face->index, "name",
                     cli_json_text(face->name), "family", cli_json_text(face->family), "bold", face->bold,
                     "italic", face->italic, "colored", face->colored, "em", (json_int_t)face->units_per_em,
                     "glyphs", (json_int_t)face->glyph_count, "characters", (json_int_t)face->character_count,
                     "axes", axes, "instances", instances);
}

static void print_outline_face(const qn_sfnt_face_info *face) {
    printf("  #%u ", (unsigned)face->index);
    cli_print_quoted(face->name);
    printf("%s%s%s: %u characters, %u glyphs", face->bold ? " bold" : "", face->italic ? " italic" : "",
           face->colored ? " in colour" : "", (unsigned)face->character_count, (unsigned)face->glyph_count);
    for (const qn_axis_info *axis = face->axes; axis < face->axes + face->axis_count; axis++) {
        fputs("\n     axis ", stdout);
        cli_print_quoted(axis->tag);
        printf(" from %g to %g, by default %g", axis->least, axis->most, axis->usual);
    }
    for (uint32_t i = 0; i < face->instance_count; i++) {
        fputs(i ? ", " : "\n     instances ", stdout);
        cli_print_quoted(face->instances[i]);
    }
    putchar('\n');
}

cli_status cli_inspect_faces(qn_context *context, const cli_inspection *file) {
    qn_error error;
    qn_sfnt_info *info = qn_sfnt_describe(context, file->source, file->name, file->input.face, &error);
    if (!info)
        return cli_fail(&error);
    cli_status status = CLI_OK;
    if (file->json) {
        json_t *faces = json_array();
        for (size_t i = 0; i < info->face_count; i++)
            json_array_append_new(faces, outline_face_as_json(&info->faces[i]));
        status = cli_print_json(json_pack("{ss so}", "format", "outline", "faces", faces));
    } else {
        printf("%s: outline font\n", file->name);
        for (size_t i = 0; i < info->face_count; i++)
            print_outline_face(&info->faces[i]);
    }
    qn_sfnt_info_free(info);
    return status;
}
