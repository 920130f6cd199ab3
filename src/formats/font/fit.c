#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "draw/texture.h"
#include "font/bitmap/rework.h"
#include "formats/font/import.h"
#include "formats/font/write.h"

static const struct {
    const char *name;
    uint32_t lacks; /* qn_font_feature flags */
    size_t pages;
} formats[] = {
    [QN_FORMAT_BMFONT_BINARY] = {"BMFont binary", QN_FEATURE_PAGES | QN_FEATURE_FRACTIONS | QN_FEATURE_FIELD,
                                 256},
    [QN_FORMAT_SXBMFONT] = {"sxbmfont",
                            QN_FEATURE_KERNING | QN_FEATURE_PAGES | QN_FEATURE_FRACTIONS | QN_FEATURE_FIELD,
                            1},
};

/* True if it was not whole. */
static bool round_steps(int32_t *steps) {
    int32_t before = *steps;
    *steps = (int32_t)lroundf(qn_steps_to_pixels(before)) * QN_POSITION_STEPS;
    return *steps != before;
}

/* Grows a rectangle's side to whole texels, and moves its offset so that the picture stays put. */
static bool round_span(uint16_t *start, uint16_t *length, int32_t *offset) {
    int before = *start % QN_TEXEL_STEPS, after = (*start + *length) % QN_TEXEL_STEPS;
    *start = (uint16_t)(*start - before);
    *length = (uint16_t)(*length + before + after);
    *offset -= before * (QN_POSITION_STEPS / QN_TEXEL_STEPS);
    bool moved = round_steps(offset);
    return before || after || moved;
}

/* True if there were any fractions. */
static bool round_lengths(qn_font_builder *font) {
    qn_font_facts *facts = &font->facts;
    bool found = round_steps(&facts->size);
    found |= round_steps(&facts->line_height);
    found |= round_steps(&facts->base);
    found |= round_steps(&facts->space_advance);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qn_instance *quad = &font->glyphs.items[i].quad;
        found |= round_span(&quad->u, &quad->width, &quad->x);
        found |= round_span(&quad->v, &quad->height, &quad->y);
        found |= round_steps(&font->glyphs.items[i].advance);
    }
    size_t kept = 0;
    for (size_t i = 0; i < font->pairs.count; i++) {
        found |= round_steps(&font->pairs.items[i].amount);
        if (font->pairs.items[i].amount)
            font->pairs.items[kept++] = font->pairs.items[i];
    }
    font->pairs.count = kept;
    return found;
}

/* True if that left out any glyph. */
static bool keep_pages(qn_font_builder *font, size_t count) {
    size_t kept = 0, before = font->glyphs.count;
    for (size_t i = 0; i < before; i++) {
        qn_glyph_record glyph = font->glyphs.items[i];
        if (glyph.texture >= count && qn_glyph_has_ink(&glyph))
            continue;
        glyph.texture = glyph.texture < count ? glyph.texture : 0;
        font->codes.items[kept] = font->codes.items[i];
        font->glyphs.items[kept++] = glyph;
    }
    font->codes.count = font->glyphs.count = kept;
    while (font->pages.count > count) {
        qn_builder_page *page = &font->pages.items[--font->pages.count];
        qn_free(font->context, page->name);
        qn_texture_release(page->texture);
    }
    return kept < before;
}

static bool flatten_field(qn_font_builder *font, qn_error *error) {
    font->facts.field = QN_FIELD_NONE;
    font->facts.field_range = 0;
    for (uint32_t i = 0; i < font->pages.count; i++) {
        const qn_builder_page *page = &font->pages.items[i];
        const qn_texture_info *info = qn_page_pixels(page->texture, i, page->name, error);
        qn_image image;
        if (!info ||
            !qn_image_create(font->context, info->width, info->height, QN_PIXELS_ALPHA, &image, error))
            return false;
        for (size_t texel = 0; texel < (size_t)image.width * (size_t)image.height; texel++)
            image.pixels[texel] = qn_field_coverage(info, texel);
        if (!qn_builder_set_image(font, i, &image, info->filter, error))
            return false;
    }
    return true;
}

/* BMFont cannot turn a glyph, and a grey page needs some transparency to stay a picture. */
static bool needs_new_pages(const qn_font_builder *font) {
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (font->glyphs.items[i].quad.u & QN_TURNED)
            return true;
    for (size_t i = 0; i < font->pages.count; i++)
        if (font->pages.items[i].texture &&
            qn_reads_as_coverage(qn_texture_get_info(font->pages.items[i].texture)))
            return true;
    return qn_builder_wastes_pages(font);
}

/* A side of the pages before they were cropped. An earlier Quoin could leave `recorded` far too large. */
static int32_t uncropped_side(int32_t longest, int32_t recorded) {
    int32_t power = 1;
    while (power < longest)
        power *= 2;
    return QN_MAX(longest, QN_MIN(recorded, power));
}

/* A .qfont crops each page to its glyphs, but engines take one size for all of a descriptor's pages. */
static bool uncrop_pages(qn_font_builder *font, qn_error *error) {
    int32_t width = 0, height = 0;
    for (size_t i = 0; i < font->pages.count; i++) {
        const qn_texture *texture = font->pages.items[i].texture;
        width = QN_MAX(width, texture ? texture->info.width : 0);
        height = QN_MAX(height, texture ? texture->info.height : 0);
    }
    width = uncropped_side(width, font->facts.page_width);
    height = uncropped_side(height, font->facts.page_height);
    for (uint32_t i = 0; i < font->pages.count; i++) {
        const qn_texture *texture = font->pages.items[i].texture;
        const qn_texture_info *from = texture ? &texture->info : NULL;
        qn_image whole;
        if (!from || !from->pixels || (from->width == width && from->height == height))
            continue;
        if (!qn_image_create(font->context, width, height, from->format, &whole, error))
            return false;
        size_t row_size = (size_t)from->width * from->format;
        for (size_t y = 0; y < (size_t)from->height; y++)
            memcpy(whole.pixels + y * (size_t)width * from->format, from->pixels + y * row_size, row_size);
        if (!qn_builder_set_image(font, i, &whole, from->filter, error))
            return false;
    }
    return true;
}

static bool refuse(qn_font_format format, uint32_t features, qn_error *error) {
    const char *const described[] = {"kerning",
                                     formats[format].pages == 1 ? "a second page" : "over 256 pages",
                                     "fractions of a pixel", "a distance field"};
    static const char *const named[] = {"kerning", "pages", "fractions", "field"};
    char what[128], drops[64];
    int what_length = 0, drops_length = 0;
    for (size_t i = 0; i < QN_COUNT(named); i++) {
        if (!(features >> i & 1))
            continue;
        what_length += snprintf(what + what_length, sizeof what - (size_t)what_length, "%s%s",
                                what_length ? " or " : "", described[i]);
        drops_length += snprintf(drops + drops_length, sizeof drops - (size_t)drops_length, "%s%s",
                                 drops_length ? "," : "", named[i]);
    }
    return qn_fail(error, QN_ERROR_UNSUPPORTED, "%s cannot hold %s: choose another format, or drop %s",
                   formats[format].name, what, drops);
}

bool qn_fit_font_to_format(qn_font_builder *font, const qn_font_save_options *options, qn_error *error) {
    uint32_t lacks = formats[options->format].lacks, unwanted = lacks | options->drop, lost = 0;
    int32_t side = options->repack_side;
    if (side <= 0 && (options->format != QN_FORMAT_QFONT || unwanted & QN_FEATURE_FRACTIONS) &&
        needs_new_pages(font))
        side = qn_builder_page_side(font);
    if (side > 0 && !qn_builder_repack(font, side, error))
        return false;
    if (font->format == QN_FORMAT_QFONT && options->format != QN_FORMAT_QFONT && !uncrop_pages(font, error))
        return false;
    if (unwanted & QN_FEATURE_KERNING && font->pairs.count) {
        font->pairs.count = 0;
        lost |= QN_FEATURE_KERNING;
    }
    if (lacks & QN_FEATURE_PAGES && keep_pages(font, formats[options->format].pages))
        lost |= QN_FEATURE_PAGES;
    if (unwanted & QN_FEATURE_FRACTIONS && round_lengths(font))
        lost |= QN_FEATURE_FRACTIONS;
    if (unwanted & QN_FEATURE_FIELD && font->facts.field)
        lost |= QN_FEATURE_FIELD;
    if (lost & ~options->drop)
        return refuse(options->format, lost & ~options->drop, error);
    if (options->format == QN_FORMAT_SXBMFONT && font->facts.packed)
        for (size_t i = 0; i < font->glyphs.count; i++)
            if (qn_texture_index(&font->facts, 0, font->glyphs.items[i].channels))
                return qn_fail(error, QN_ERROR_UNSUPPORTED, "sxbmfont cannot hold packed channels");
    return !(lost & QN_FEATURE_FIELD) || flatten_field(font, error);
}
