#include "formats/swf/font.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/error.h"
#include "base/utf8.h"
#include "formats/swf/choice.h"
#include "formats/swf/shapes.h"
#include "formats/transcode.h"
#include "outline/face.h"
#include "store/live.h"

/* Line metrics that a face lacks are estimated from this many of its glyphs. */
#define SAMPLED_GLYPHS 256
#define TALLEST_LINE 10 /* ems */

/* A movie, shared by all the open faces of one file. */
typedef struct movie {
    qn_live live;
    qn_blob *source;
    qn_swf_library library;
    const char *name;
} movie;

/* Sorted by key. */
typedef struct entry {
    uint32_t key;
    int32_t value;
} entry;

typedef QN_ARRAY(entry) table;

/* A source's glyph is the face's plus one, since 0 is the box for characters that it lacks. */
typedef struct swf_font {
    movie *movie;
    const qn_swf_face *face;
    table glyphs;  /* by character */
    table kerning; /* by pair_key */
} swf_font;

static void release_movie(void *user) {
    movie *shared = user;
    qn_context *context = shared->library.arena.context;
    if (!qn_live_drop(context, &context->live_movies, &shared->live))
        return;
    qn_blob_release(shared->source);
    qn_swf_free(&shared->library);
    qn_free(context, shared);
}

static int by_key(const void *a, const void *b) {
    uint32_t first = ((const entry *)a)->key, second = ((const entry *)b)->key;
    return (first > second) - (first < second);
}

static void sort(table *entries) {
    for (size_t i = 1; i < entries->count; i++) {
        if (entries->items[i].key < entries->items[i - 1].key) {
            qsort(entries->items, entries->count, sizeof(entry), by_key);
            return;
        }
    }
}

static int32_t look_up(const table *entries, uint32_t key) {
    const entry *found =
        entries->count ? bsearch(&(entry){.key = key}, entries->items, entries->count, sizeof(entry), by_key)
                       : NULL;
    return found ? found->value : 0;
}

static uint32_t pair_key(uint32_t first_glyph, uint32_t second_glyph) {
    return first_glyph << 16 | second_glyph;
}

/* ---- The source's callbacks ---- */

static uint32_t find_glyph(void *user, uint32_t code) {
    return (uint32_t)look_up(&((swf_font *)user)->glyphs, code);
}

static bool is_real(const qn_swf_face *face, uint32_t glyph) {
    return glyph && glyph <= face->glyph_count;
}

static float find_advance(void *user, uint32_t glyph) {
    const qn_swf_face *face = ((swf_font *)user)->face;
    float em = (float)face->em;
    if (!is_real(face, glyph))
        return 0.6F * em;
    if (face->advances.first)
        return (float)qn_swf_advance(face, glyph - 1);
    /* With no layout, a glyph gets as much room after its ink as before it, within reason. */
    qn_swf_extent ink;
    qn_swf_trace(face, glyph - 1, NULL, &ink, NULL);
    return ink.right > 0 ? ink.right + QN_MIN(QN_MAX(ink.left, 0.02F * em), 0.12F * em) : 0.27F * em;
}

static float find_kerning(void *user, uint32_t first, uint32_t second) {
    return (float)look_up(&((swf_font *)user)->kerning, pair_key(first, second));
}

static bool list_pairs(void *user, const uint32_t *codes, size_t count, const qn_pair_sink *sink,
                       qn_error *error) {
    const swf_font *font = user;
    qn_context *context = font->movie->library.arena.context;
    /* For each glyph that is asked about, its character plus one. */
    uint32_t *asked = qn_alloc_zeroed(context, font->face->glyph_count + 1, sizeof *asked, error);
    bool listed = asked;
    for (size_t i = 0; listed && i < count; i++)
        asked[find_glyph(user, codes[i])] = codes[i] + 1;
    for (size_t i = 0; listed && i < font->kerning.count; i++) {
        entry pair = font->kerning.items[i];
        uint32_t first = asked[pair.key >> 16], second = asked[pair.key & 0xFFFF];
        listed = !first || !second || sink->add(sink->user, first - 1, second - 1, (float)pair.value, error);
    }
    qn_free(context, asked);
    return listed;
}

static void draw_box(qn_path *path, float left, float top, float right, float bottom) {
    qn_path_move(path, (qn_point){left, top});
    qn_path_line(path, (qn_point){right, top});
    qn_path_line(path, (qn_point){right, bottom});
    qn_path_line(path, (qn_point){left, bottom});
}

static bool trace(void *user, uint32_t glyph, qn_path *path, qn_error *error) {
    const qn_swf_face *face = ((swf_font *)user)->face;
    if (is_real(face, glyph))
        return qn_swf_trace(face, glyph - 1, path, &(qn_swf_extent){0}, error);
    float em = (float)face->em;
    draw_box(path, 0.08F * em, -0.72F * em, 0.52F * em, 0);
    draw_box(path, 0.47F * em, -0.67F * em, 0.13F * em, -0.05F * em);
    return true;
}

static qn_font *open_face(movie *shared, const qn_swf_face *face, qn_error *error);

static bool find_variant(void *user, bool bold, bool italic, qn_font **variant, qn_error *error) {
    swf_font *font = user;
    const qn_swf_face *relative = qn_swf_choose_style(&font->movie->library, font->face, bold, italic);
    *variant = relative ? open_face(font->movie, relative, error) : NULL;
    return *variant || !relative;
}

static void release(void *user) {
    swf_font *font = user;
    qn_context *context = font->movie->library.arena.context;
    qn_array_free(context, &font->glyphs);
    qn_array_free(context, &font->kerning);
    release_movie(font->movie);
    qn_free(context, font);
}

/* ---- Opening ---- */

/* Turns a stored code into a character; one that the face's code page lacks becomes U+FFFD. */
static bool read_character(qn_context *context, const qn_swf_face *face, uint32_t *code, qn_error *error) {
    if (!face->code_page || *code < 0x80)
        return true;
    const uint8_t bytes[] = {(uint8_t)(*code >> 8), (uint8_t)*code};
    size_t size = bytes[0] ? 2 : 1;
    qn_error fault = {0};
    qn_blob *text = qn_transcode(context, face->code_page, bytes + 2 - size, size, &fault);
    *code =
        text && text->size ? qn_utf8_decode(text->data, text->data + text->size).code : QN_REPLACEMENT_CODE;
    qn_blob_release(text);
    return fault.kind != QN_ERROR_MEMORY || qn_fail_memory(error);
}

static bool index_glyphs(qn_context *context, swf_font *font, qn_error *error) {
    const qn_swf_face *face = font->face;
    if (face->glyph_count > UINT16_MAX)
        return qn_fail(error, QN_ERROR_FORMAT, "the face has more glyphs than there are 16-bit codes");
    if (!qn_array_reserve(context, &font->glyphs, face->glyph_count, error))
        return false;
    for (uint32_t i = 0; i < face->glyph_count; i++) {
        uint32_t code = qn_swf_cell(face->codes, i);
        if (!read_character(context, face, &code, error))
            return false;
        font->glyphs.items[font->glyphs.count++] = (entry){code, (int32_t)i + 1};
    }
    sort(&font->glyphs);
    return true;
}

static bool index_pairs(qn_context *context, swf_font *font, qn_error *error) {
    const qn_swf_face *face = font->face;
    for (uint32_t i = 0; i < face->pair_count; i++) {
        uint32_t first = qn_swf_cell(face->pair_firsts, i), second = qn_swf_cell(face->pair_seconds, i);
        if (!read_character(context, face, &first, error) || !read_character(context, face, &second, error))
            return false;
        first = find_glyph(font, first);
        second = find_glyph(font, second);
        entry pair = {pair_key(first, second), qn_sign_extend(qn_swf_cell(face->pair_amounts, i), 16)};
        if (first && second && pair.value && !qn_array_push(context, &font->kerning, pair, error))
            return false;
    }
    sort(&font->kerning);
    return true;
}

static qn_source_metrics find_metrics(const qn_swf_face *face) {
    float em = (float)face->em;
    qn_source_metrics metrics = {em, (float)face->ascent, (float)face->descent,
                                 .line_gap = (float)face->leading};
    /* Some files give DefineFont2 the line metrics of DefineFont3, which are 20 times too large. */
    int32_t height = face->ascent + face->descent;
    if (height > 0 && (float)height < TALLEST_LINE * em)
        return metrics;
    metrics.line_gap = 0;
    metrics.ascent = 0.8F * em;
    metrics.descent = 0.2F * em;
    for (uint32_t glyph = 0; glyph < QN_MIN(face->glyph_count, SAMPLED_GLYPHS); glyph++) {
        qn_swf_extent ink;
        if (qn_swf_trace(face, glyph, NULL, &ink, NULL)) {
            metrics.ascent = QN_MAX(metrics.ascent, -ink.top);
            metrics.descent = QN_MAX(metrics.descent, ink.bottom);
        }
    }
    return metrics;
}

static qn_font *open_opentype(movie *shared, const qn_swf_face *face, qn_error *error) {
    qn_context *context = shared->library.arena.context;
    qn_blob *file =
        qn_blob_wrap(context, face->outlines.at, qn_swf_left(&face->outlines), release_movie, shared, error);
    if (!file)
        return NULL;
    qn_refcount_raise(&shared->live.references);
    qn_font *font = qn_face_import(context, file, shared->name, NULL, error);
    qn_blob_release(file);
    return font;
}

static qn_font *open_face(movie *shared, const qn_swf_face *face, qn_error *error) {
    if (face->tag == QN_SWF_FONT4)
        return open_opentype(shared, face, error);
    qn_context *context = shared->library.arena.context;
    swf_font *font = qn_new(context, swf_font, error);
    if (!font)
        return NULL;
    *font = (swf_font){.movie = shared, .face = face};
    qn_refcount_raise(&shared->live.references);
    qn_font *made = NULL;
    if (index_glyphs(context, font, error) && index_pairs(context, font, error)) {
        qn_glyph_source base = {.user = font,
                                .metrics = find_metrics(face),
                                .family = face->name,
                                .bold = face->bold,
                                .italic = face->italic,
                                .glyph = find_glyph,
                                .advance = find_advance,
                                .kerning = font->kerning.count ? find_kerning : NULL,
                                .list_pairs = list_pairs,
                                .variant = find_variant,
                                .release = release};
        made = qn_font_from_paths(context, &(qn_path_source){base, trace, .even_odd = true}, shared->name,
                                  error);
    }
    if (!made)
        release(font);
    return made;
}

/* The store gives the same blob for as long as its file is unchanged and someone holds it, as a movie does.
 * So the blob's address tells which file this is, under any spelling of its name. */
static movie *open_movie(qn_context *context, qn_blob *source, const char *name, const char *encoding,
                         qn_error *error) {
    qn_name key;
    key.length =
        (size_t)snprintf(key.text, sizeof key.text, "%p %.64s", (void *)source, encoding ? encoding : "");
    movie *shared = qn_live_find(context, &context->live_movies, &key);
    movie *made = shared ? NULL : qn_new(context, movie, error);
    if (!made)
        return shared;
    *made = (movie){.live = {.references = 1, .has_no_file = true}, .source = qn_blob_retain(source)};
    if (qn_swf_read(context, source, encoding, &made->library, error))
        made->name = qn_arena_copy_text(&made->library.arena, name, QN_TO_NUL, error);
    if (made->name)
        shared = qn_live_share(context, &context->live_movies, &key, &made->live, error);
    release_movie(made);
    return shared;
}

qn_font *qn_swf_import(qn_context *context, qn_blob *source, const char *name, const qn_font_options *options,
                       qn_error *error) {
    movie *shared = open_movie(context, source, name, options->encoding, error);
    if (!shared)
        return NULL;
    const qn_swf_face *face = qn_swf_choose_face(&shared->library, options->face, error);
    qn_font *font = face ? open_face(shared, face, error) : NULL;
    release_movie(shared);
    return font;
}
