#include <quoin/swf.h>

#include "base/error.h"
#include "formats/swf/library.h"

/* All that the info points to lies in the library's arena. */
typedef struct description {
    qn_swf_info info;
    qn_swf_library library;
} description;

static bool describe_face(qn_arena *arena, const qn_swf_face *face, qn_swf_face_info *info, qn_error *error) {
    size_t alias_count = 0;
    for (const qn_swf_alias *alias = face->aliases; alias; alias = alias->next)
        alias_count++;
    uint32_t code_count = face->codes.first ? face->glyph_count : 0;
    uint32_t advance_count = face->advances.first ? face->glyph_count : 0;
    const char **aliases = qn_arena_alloc(arena, alias_count, sizeof *aliases, error);
    uint32_t *codes = qn_arena_alloc(arena, code_count, sizeof *codes, error);
    int32_t *advances = qn_arena_alloc(arena, advance_count, sizeof *advances, error);
    if (!aliases || !codes || !advances)
        return false;
    *info = (qn_swf_face_info){.name = face->name,
                               .tag = qn_swf_tag_name(face->tag),
                               .aliases = aliases,
                               .alias_count = alias_count,
                               .bold = face->bold,
                               .italic = face->italic,
                               .has_outlines = qn_swf_has_outlines(face),
                               .units_per_em = face->em,
                               .glyph_count = face->glyph_count,
                               .pair_count = face->pair_count,
                               .codes = code_count ? codes : NULL,
                               .advances = advance_count ? advances : NULL};
    for (const qn_swf_alias *alias = face->aliases; alias; alias = alias->next)
        aliases[--alias_count] = alias->name;
    for (uint32_t i = 0; i < code_count; i++)
        codes[i] = qn_swf_cell(face->codes, i);
    for (uint32_t i = 0; i < advance_count; i++)
        advances[i] = qn_swf_advance(face, i);
    return true;
}

static bool describe_faces(description *whole, qn_error *error) {
    qn_swf_library *library = &whole->library;
    qn_swf_face_info *faces = qn_arena_alloc(&library->arena, library->faces.count, sizeof *faces, error);
    whole->info = (qn_swf_info){faces, library->faces.count};
    for (size_t i = 0; faces && i < library->faces.count; i++)
        if (!describe_face(&library->arena, &library->faces.items[i], &faces[i], error))
            return false;
    return faces;
}

qn_swf_info *qn_swf_describe(qn_context *context, qn_blob *source, const char *name, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(source, error))
        return NULL;
    description *whole = qn_new(context, description, error);
    if (whole && qn_swf_read(context, source, NULL, &whole->library, error) && describe_faces(whole, error))
        return &whole->info;
    qn_swf_info_free((qn_swf_info *)whole);
    qn_error_blame(error, name);
    return NULL;
}

void qn_swf_info_free(qn_swf_info *info) {
    description *whole = (description *)info;
    if (!whole)
        return;
    qn_swf_free(&whole->library);
    qn_free(whole->library.arena.context, whole);
}
