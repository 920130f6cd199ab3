#include "formats/swf/library.h"

#include <hb.h>
#include <quoin/limits.h>

#include "base/error.h"
#include "base/utf8.h"
#include "formats/swf/container.h"
#include "formats/transcode.h"

enum {
    LONG_TAG = 63,
    FIRST_UNICODE_VERSION = 6,
    EM = 1024,
    FINE_EM = 20 * EM
};

typedef struct reader {
    qn_swf_library *library;
    const char *encoding;
    qn_error *error;
    QN_ARRAY(uint16_t) face_by_id; /* a face's index plus one */
    bool stripped;
} reader;

static qn_swf_column take_column(qn_swf_cursor *in, uint32_t count, uint8_t size) {
    return (qn_swf_column){qn_swf_skip(in, (uint64_t)count * size), size, size};
}

static const char *code_page(const reader *state, bool shift_jis, bool ansi) {
    if (state->library->movie->data[3] >= FIRST_UNICODE_VERSION)
        return NULL;
    return shift_jis ? "CP932" : ansi ? "CP1252" : NULL;
}

/* A name that no known encoding fits keeps its ASCII, since the face can still be chosen by that or by index.
 */
static const char *copy_name(reader *state, qn_swf_cursor text, const char *page) {
    qn_arena *arena = &state->library->arena;
    size_t length = qn_swf_left(&text);
    const char *encoding = state->encoding ? state->encoding : page;
    bool is_utf8 = qn_utf8_valid_length(text.at, length) == length;
    qn_error fault = {0};
    qn_blob *decoded =
        !is_utf8 && encoding ? qn_transcode(arena->context, encoding, text.at, length, &fault) : NULL;
    if (fault.kind == QN_ERROR_MEMORY) {
        qn_fail_memory(state->error);
        return NULL;
    }
    char *name = decoded ? qn_arena_copy_text(arena, (const char *)decoded->data, decoded->size, state->error)
                         : qn_arena_copy_text(arena, (const char *)text.at, length, state->error);
    for (char *at = name; at && *at && !is_utf8 && !decoded; at++)
        if (*at & 0x80)
            *at = '?';
    qn_blob_release(decoded);
    return name;
}

static void read_pairs(qn_swf_cursor *in, qn_swf_face *face, uint32_t count) {
    uint8_t code_size = face->codes.size, stride = 2 * code_size + 2;
    const uint8_t *first = qn_swf_skip(in, (uint64_t)count * stride);
    if (in->overrun || !count)
        return;
    face->pair_count = count;
    face->pair_firsts = (qn_swf_column){first, stride, code_size};
    face->pair_seconds = (qn_swf_column){first + code_size, stride, code_size};
    face->pair_amounts = (qn_swf_column){first + 2 * code_size, stride, 2};
}

static void read_layout(qn_swf_cursor *in, qn_swf_face *face) {
    face->ascent = (int32_t)qn_swf_uint(in, 2);
    face->descent = (int32_t)qn_swf_uint(in, 2);
    face->leading = qn_sign_extend(qn_swf_uint(in, 2), 16);
    face->advances = take_column(in, face->glyph_count, 2);
    /* The face is usable without its bounds and kerning, so the tag may end before either. */
    for (uint32_t i = 0; i < face->glyph_count && qn_swf_left(in); i++)
        qn_swf_skip_rect(in);
    if (qn_swf_left(in))
        read_pairs(in, face, qn_swf_uint(in, 2));
}

static bool read_font2(reader *state, qn_swf_cursor *in, qn_swf_face *face) {
    enum {
        BOLD = 1,
        ITALIC = 2,
        WIDE_CODES = 4,
        WIDE_OFFSETS = 8,
        ANSI = 0x10,
        SHIFT_JIS = 0x40,
        LAYOUT = 0x80
    };
    uint32_t flags = qn_swf_uint(in, 1);
    qn_swf_skip(in, 1); /* the language */
    face->bold = flags & BOLD;
    face->italic = flags & ITALIC;
    face->em = face->tag == QN_SWF_FONT3 ? FINE_EM : EM;
    face->code_page = code_page(state, flags & SHIFT_JIS, flags & ANSI);
    face->name = copy_name(state, qn_swf_take(in, qn_swf_uint(in, 1)), face->code_page);
    face->glyph_count = qn_swf_uint(in, 2);
    if (!face->glyph_count)
        return face->name;
    face->stripped = state->stripped;
    if (face->stripped) {
        qn_swf_skip(in, 4);
    } else {
        qn_swf_cursor table = *in;
        face->offsets = take_column(&table, face->glyph_count, flags & WIDE_OFFSETS ? 4 : 2);
        face->outlines = qn_swf_take(in, qn_swf_uint(&table, face->offsets.size));
        in->overrun |= table.overrun || in->at < table.at;
    }
    face->codes = take_column(in, face->glyph_count, flags & WIDE_CODES ? 2 : 1);
    if (flags & LAYOUT)
        read_layout(in, face);
    return face->name;
}

static bool read_font1(const reader *state, qn_swf_cursor *in, qn_swf_face *face) {
    face->em = EM;
    face->outlines = *in;
    face->glyph_count = qn_swf_left(in) >= 2 ? qn_read_u16(in->at) / 2 : 0;
    face->stripped = state->stripped;
    if (!face->stripped)
        face->offsets = take_column(in, face->glyph_count, 2);
    return true;
}

static bool read_font4(reader *state, qn_swf_cursor *in, qn_swf_face *face) {
    enum {
        BOLD = 1,
        ITALIC = 2,
        HAS_DATA = 4
    };
    uint32_t flags = qn_swf_uint(in, 1);
    face->bold = flags & BOLD;
    face->italic = flags & ITALIC;
    face->name = copy_name(state, qn_swf_string(in), NULL);
    if (!(flags & HAS_DATA))
        return face->name;
    face->outlines = *in;
    hb_blob_t *file =
        hb_blob_create((const char *)in->at, (unsigned)qn_swf_left(in), HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *opentype = hb_face_create(file, 0);
    face->glyph_count = hb_face_get_glyph_count(opentype);
    face->em = hb_face_get_upem(opentype);
    hb_face_destroy(opentype);
    hb_blob_destroy(file);
    return face->name;
}

static bool read_compacted(reader *state, qn_swf_cursor *in, qn_swf_face *face) {
    enum {
        ITALIC = 1,
        BOLD = 2,
        RECORD_SIZE = 8
    };
    face->outlines = *in;
    face->name = copy_name(state, qn_swf_string(in), NULL);
    uint32_t flags = qn_swf_uint(in, 2);
    face->bold = flags & BOLD;
    face->italic = flags & ITALIC;
    face->em = qn_swf_uint(in, 2);
    face->ascent = qn_sign_extend(qn_swf_uint(in, 2), 16);
    face->descent = qn_sign_extend(qn_swf_uint(in, 2), 16);
    face->leading = qn_sign_extend(qn_swf_uint(in, 2), 16);
    face->glyph_count = qn_swf_uint(in, 4);
    qn_swf_skip(in, qn_swf_uint(in, 4));
    face->outlines.end = in->at;
    const uint8_t *table = qn_swf_skip(in, (uint64_t)face->glyph_count * RECORD_SIZE);
    if (in->overrun || !face->glyph_count)
        return face->name;
    face->codes = (qn_swf_column){table, RECORD_SIZE, 2};
    face->advances = (qn_swf_column){table + 2, RECORD_SIZE, 2};
    face->offsets = (qn_swf_column){table + 4, RECORD_SIZE, 4};
    read_pairs(in, face, qn_swf_v30(in));
    in->overrun |= !face->em;
    return face->name;
}

static bool add_face(reader *state, qn_swf_tag tag, qn_swf_cursor *in) {
    qn_swf_library *library = state->library;
    qn_context *context = library->arena.context;
    if (library->faces.count == QN_MAX_SWF_FACES)
        return qn_fail(state->error, QN_ERROR_LIMIT, "a movie holds at most %d faces", QN_MAX_SWF_FACES);
    uint32_t id = qn_swf_uint(in, 2);
    qn_swf_face face = {.tag = tag, .name = ""};
    bool read = tag == QN_SWF_FONT             ? read_font1(state, in, &face)
                : tag == QN_SWF_FONT4          ? read_font4(state, in, &face)
                : tag == QN_SWF_COMPACTED_FONT ? read_compacted(state, in, &face)
                                               : read_font2(state, in, &face);
    if (!read || !qn_array_push(context, &library->faces, face, state->error))
        return false;
    while (state->face_by_id.count <= id)
        if (!qn_array_push(context, &state->face_by_id, 0, state->error))
            return false;
    state->face_by_id.items[id] = (uint16_t)library->faces.count;
    return true;
}

/* Reads an id, which may be that of something other than a font. */
static qn_swf_face *read_face_id(const reader *state, qn_swf_cursor *in) {
    uint32_t id = qn_swf_uint(in, 2);
    uint32_t number = id < state->face_by_id.count ? state->face_by_id.items[id] : 0;
    return number ? &state->library->faces.items[number - 1] : NULL;
}

static bool read_font_info(reader *state, qn_swf_tag tag, qn_swf_cursor *in) {
    enum {
        WIDE_CODES = 1,
        BOLD = 2,
        ITALIC = 4,
        ANSI = 8,
        SHIFT_JIS = 0x10
    };
    qn_swf_face *face = read_face_id(state, in);
    if (!face || face->tag != QN_SWF_FONT)
        return true;
    qn_swf_cursor name = qn_swf_take(in, qn_swf_uint(in, 1));
    uint32_t flags = qn_swf_uint(in, 1);
    qn_swf_skip(in, tag == QN_SWF_FONT_INFO2); /* the language */
    face->bold = flags & BOLD;
    face->italic = flags & ITALIC;
    face->code_page = code_page(state, flags & SHIFT_JIS, flags & ANSI);
    face->codes = take_column(in, face->glyph_count, flags & WIDE_CODES ? 2 : 1);
    face->name = copy_name(state, name, face->code_page);
    return face->name;
}

static bool read_alias(reader *state, qn_swf_cursor *in) {
    qn_swf_face *face = read_face_id(state, in);
    qn_swf_cursor name = qn_swf_string(in);
    if (!face || !qn_swf_left(&name))
        return true;
    qn_swf_alias *alias = qn_arena_alloc(&state->library->arena, 1, sizeof *alias, state->error);
    if (!alias)
        return false;
    *alias = (qn_swf_alias){copy_name(state, name, face->code_page), face->aliases};
    face->aliases = alias;
    return alias->name;
}

/* An overrun is left in the cursor for the caller to report. */
static bool read_tag(reader *state, qn_swf_tag tag, qn_swf_cursor *in) {
    enum {
        FIRST_EXPORTER_WITH_FLAGS = 0x10A,
        GLYPHS_STRIPPED = 0x10
    };
    switch (tag) {
    case QN_SWF_FONT:
    case QN_SWF_FONT2:
    case QN_SWF_FONT3:
    case QN_SWF_FONT4:
    case QN_SWF_COMPACTED_FONT:
        return add_face(state, tag, in);
    case QN_SWF_FONT_INFO:
    case QN_SWF_FONT_INFO2:
        return read_font_info(state, tag, in);
    case QN_SWF_FONT_NAME:
        return read_alias(state, in);
    case QN_SWF_EXPORT_ASSETS:
    case QN_SWF_SYMBOL_CLASS:
        for (uint32_t count = qn_swf_uint(in, 2); count && !in->overrun; count--)
            if (!read_alias(state, in))
                return false;
        in->overrun = false; /* the faces are still good without these names */
        return true;
    case QN_SWF_EXPORTER_INFO:
        state->stripped =
            qn_swf_uint(in, 2) >= FIRST_EXPORTER_WITH_FLAGS && qn_swf_uint(in, 4) & GLYPHS_STRIPPED;
        return true;
    default:
        return true;
    }
}

static bool read_tags(reader *state) {
    const qn_blob *movie = state->library->movie;
    qn_swf_cursor in = {.at = movie->data, .end = movie->data + movie->size};
    qn_swf_skip(&in, 4);
    uint32_t length = qn_swf_uint(&in, 4);
    qn_swf_skip_rect(&in);
    qn_swf_skip(&in, 4); /* the frame rate and count */
    while (!in.overrun && (qn_swf_left(&in) || movie->size < length)) {
        size_t offset = (size_t)(in.at - movie->data);
        uint32_t header = qn_swf_uint(&in, 2), size = header & LONG_TAG;
        qn_swf_tag tag = (qn_swf_tag)(header >> 6);
        qn_swf_cursor body = qn_swf_take(&in, size == LONG_TAG ? qn_swf_uint(&in, 4) : size);
        if (in.overrun || tag == QN_SWF_END)
            break;
        if (!read_tag(state, tag, &body))
            return false;
        if (body.overrun)
            return qn_fail_at_offset(state->error, QN_ERROR_FORMAT, offset, "the %s tag is damaged",
                                     qn_swf_tag_name(tag));
    }
    return !in.overrun ||
           qn_fail_at_offset(state->error, QN_ERROR_FORMAT, movie->size, "the movie is cut short");
}

bool qn_swf_read(qn_context *context, qn_blob *source, const char *encoding, qn_swf_library *library,
                 qn_error *error) {
    *library = (qn_swf_library){.arena.context = context};
    if (!qn_is_swf(source))
        return qn_fail(error, QN_ERROR_FORMAT, "not an SWF or GFX file");
    library->movie = qn_swf_inflate(context, source, error);
    reader state = {.library = library, .encoding = encoding, .error = error};
    bool read = library->movie && read_tags(&state);
    qn_array_free(context, &state.face_by_id);
    return read;
}

void qn_swf_free(qn_swf_library *library) {
    qn_blob_release(library->movie);
    qn_array_free(library->arena.context, &library->faces);
    qn_arena_free(&library->arena);
}

const char *qn_swf_tag_name(qn_swf_tag tag) {
    switch (tag) {
    case QN_SWF_FONT:
        return "DefineFont";
    case QN_SWF_FONT2:
        return "DefineFont2";
    case QN_SWF_FONT3:
        return "DefineFont3";
    case QN_SWF_FONT4:
        return "DefineFont4";
    case QN_SWF_COMPACTED_FONT:
        return "DefineCompactedFont";
    case QN_SWF_FONT_NAME:
        return "DefineFontName";
    case QN_SWF_EXPORTER_INFO:
        return "ExporterInfo";
    default:
        return "DefineFontInfo";
    }
}
