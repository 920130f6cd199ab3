#include "font/art/pieces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "base/utf8.h"
#include "draw/sheet.h"
#include "draw/texture.h"
#include "font/art/line.h"

bool qn_check_characters(const char *characters, qn_error *error) {
    size_t length = strlen(characters);
    return qn_utf8_valid_length(characters, length) == length ||
           qn_fail(error, QN_ERROR_ARGUMENT, "the characters are not UTF-8");
}

bool qn_check_frame_fits(const qn_texture *texture, const qn_frame *frame, qn_error *error) {
    qn_rect covered = qn_frame_footprint(frame);
    return (covered.x + covered.width <= texture->info.width &&
            covered.y + covered.height <= texture->info.height) ||
           qn_fail(error, QN_ERROR_FORMAT, "the frame '%s' lies outside its image of %d by %d", frame->name,
                   texture->info.width, texture->info.height);
}

qn_rect qn_frame_ink(const qn_texture *texture, const qn_frame *frame, uint8_t least_alpha) {
    const qn_texture_info *info = &texture->info;
    if (!info->pixels)
        return (qn_rect){frame->offset.x, frame->offset.y, frame->rect.width, frame->rect.height};
    qn_rect covered = qn_frame_footprint(frame);
    int32_t width = (int32_t)covered.width, height = (int32_t)covered.height;
    int32_t left = width, top = height, right = 0, bottom = 0;
    for (int32_t y = 0; y < height; y++) {
        size_t start = (size_t)((int32_t)covered.y + y) * (size_t)info->width + (size_t)covered.x;
        const uint8_t *alpha = info->pixels + (start + 1) * info->format - 1;
        for (int32_t x = 0; x < width; x++) {
            if (alpha[(size_t)x * info->format] < least_alpha)
                continue;
            left = QN_MIN(left, x);
            right = QN_MAX(right, x + 1);
            top = QN_MIN(top, y);
            bottom = y + 1;
        }
    }
    if (!right)
        return (qn_rect){0};
    qn_rect ink = frame->turned ? (qn_rect){top, width - right, bottom - top, right - left}
                                : (qn_rect){left, top, right - left, bottom - top};
    return (qn_rect){ink.x + frame->offset.x, ink.y + frame->offset.y, ink.width, ink.height};
}

bool qn_art_add(qn_art *art, uint32_t code, const qn_frame *frame, uint32_t page, qn_error *error) {
    const qn_texture *texture = art->builder.pages.items[page].texture;
    if (code > QN_LAST_CODE)
        return qn_fail(error, QN_ERROR_ARGUMENT, "0x%X is not a character", (unsigned)code);
    if (art->pieces.count == QN_MAX_GLYPHS)
        return qn_fail(error, QN_ERROR_LIMIT, "a font holds at most %d glyphs", QN_MAX_GLYPHS);
    if (!qn_check_frame_fits(texture, frame, error))
        return false;
    qn_piece piece = {code, page, *frame, .ink = qn_frame_ink(texture, frame, QN_SOLID_ALPHA)};
    if (!piece.ink.width)
        piece.ink = qn_frame_ink(texture, frame, 1);
    return qn_array_push(art->builder.context, &art->pieces, piece, error);
}

static int by_code(const void *a, const void *b) {
    uint32_t first = ((const qn_piece *)a)->code, second = ((const qn_piece *)b)->code;
    return (first > second) - (first < second);
}

static bool check_distinct(qn_art *art, qn_error *error) {
    qn_piece *pieces = art->pieces.items;
    if (!art->pieces.count)
        return qn_fail(error, QN_ERROR_ARGUMENT, "there are no pictures to make a font from");
    qsort(pieces, art->pieces.count, sizeof *pieces, by_code);
    for (size_t i = 1; i < art->pieces.count; i++) {
        if (pieces[i].code != pieces[i - 1].code)
            continue;
        char character[5] = {0};
        qn_utf8_encode(pieces[i].code, character);
        if (!pieces[i].frame.name)
            return qn_fail(error, QN_ERROR_ARGUMENT, "duplicate character '%s' (U+%04X) in the strip",
                           character, (unsigned)pieces[i].code);
        return qn_fail(error, QN_ERROR_ARGUMENT, "duplicate character '%s' (U+%04X), from '%s' and '%s'",
                       character, (unsigned)pieces[i].code, pieces[i - 1].frame.name, pieces[i].frame.name);
    }
    return true;
}

static bool is_tight(const qn_piece *piece, const qn_art_options *options) {
    return options->tight && piece->ink.width > 0;
}

/* Tight glyphs get a bearing on each side, so that neighbours do not touch. */
static float bearing(const qn_art_line *line) {
    return ceilf(line->cap_height / 24);
}

static float own_width(const qn_piece *piece, const qn_art_line *line, const qn_art_options *options) {
    return is_tight(piece, options) ? piece->ink.width + 2 * bearing(line) : piece->frame.source_size.width;
}

static bool shares_width(uint32_t code, const qn_art_options *options) {
    return options->widths == QN_WIDTHS_EQUAL ||
           (options->widths == QN_WIDTHS_EQUAL_DIGITS && qn_is_digit((int)code));
}

static bool add_glyphs(qn_art *art, const qn_art_line *line, const qn_art_options *options, qn_error *error) {
    const qn_piece *end = art->pieces.items + art->pieces.count;
    float shared_width = 0;
    for (const qn_piece *piece = art->pieces.items; piece < end; piece++)
        if (shares_width(piece->code, options))
            shared_width = fmaxf(shared_width, own_width(piece, line, options));

    float space = options->space_width         ? options->space_width
                  : shares_width(' ', options) ? shared_width + options->spacing
                                               : ceilf(line->digit_width / 2);
    bool has_space =
        bsearch(&(qn_piece){.code = ' '}, art->pieces.items, art->pieces.count, sizeof *end, by_code);
    if (!has_space && !qn_builder_add_glyph(&art->builder, &(qn_glyph){.code = ' ', .advance = space}, error))
        return false;
    for (const qn_piece *piece = art->pieces.items; piece < end; piece++) {
        float own = own_width(piece, line, options);
        float width = shares_width(piece->code, options) ? shared_width : own;
        float left =
            floorf((width - own) / 2) + (is_tight(piece, options) ? bearing(line) - piece->ink.x : 0);
        qn_glyph glyph = {.code = piece->code,
                          .rect = piece->frame.rect,
                          .offset = {left + piece->frame.offset.x, piece->top + piece->frame.offset.y},
                          .advance = width + options->spacing,
                          .page = piece->page,
                          .turned = piece->frame.turned};
        if (!qn_builder_add_glyph(&art->builder, &glyph, error))
            return false;
    }
    return true;
}

static bool build(qn_art *art, const qn_art_options *options, qn_error *error) {
    if ((unsigned)options->widths > QN_WIDTHS_EQUAL || !(options->space_width >= 0) || !(options->base >= 0))
        return qn_fail(error, QN_ERROR_ARGUMENT, "the art's options hold an unknown or negative value");
    qn_art_line line;
    if (!check_distinct(art, error) ||
        !qn_set_on_line(art->builder.context, art->pieces.items, art->pieces.count, &line, error))
        return false;
    qn_font_facts *facts = &art->builder.facts;
    const qn_texture_info *page = &art->builder.pages.items[0].texture->info;
    facts->line_height = qn_pixels_to_steps(line.height);
    facts->base = qn_pixels_to_steps(options->base ? options->base : line.base);
    facts->field = (uint8_t)page->field;
    facts->field_range = qn_pixels_to_steps(page->field ? page->field_range : 0);
    return add_glyphs(art, &line, options, error);
}

qn_font *qn_art_finish(qn_art *art, bool complete, const qn_art_options *options, qn_error *error) {
    complete = complete && build(art, options ? options : &(qn_art_options){0}, error);
    qn_array_free(art->builder.context, &art->pieces);
    if (complete)
        return qn_builder_finish(&art->builder, error);
    qn_builder_free(&art->builder);
    return NULL;
}
