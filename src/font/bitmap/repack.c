#include <string.h>

#include "base/error.h"
#include "font/bitmap/packer.h"
#include "font/bitmap/rework.h"

/* Keeps filtering from reaching a neighbour. */
#define GLYPH_GAP 1
/* The largest texture that every phone takes. */
#define USUAL_SIDE 2048

bool qn_builder_wastes_pages(const qn_font_builder *builder) {
    int64_t spare = 0;
    for (size_t i = 0; i < builder->pages.count; i++) {
        const qn_builder_page *page = &builder->pages.items[i];
        const qn_texture_info *info = page->texture ? qn_texture_get_info(page->texture) : NULL;
        if (info && page->borrowed)
            spare += (int64_t)info->width * info->height;
    }
    for (size_t i = 0; spare > 0 && i < builder->glyphs.count; i++) {
        const qn_glyph_record *glyph = &builder->glyphs.items[i];
        qn_pixel_rect texels = qn_glyph_texels(&glyph->quad);
        if (glyph->texture < builder->pages.count && builder->pages.items[glyph->texture].borrowed)
            spare -= (int64_t)texels.width * texels.height * 2;
    }
    return spare > 0;
}

typedef struct repacking {
    qn_font_builder *builder;
    qn_packed *places; /* one for each glyph */
    qn_packing packing;
    qn_pixel_format format;
    qn_filter filter;
} repacking;

static bool is_drawn(const qn_font_builder *builder, const qn_glyph_record *glyph) {
    return qn_glyph_has_ink(glyph) && glyph->texture < builder->pages.count;
}

static bool measure_glyphs(repacking *work, qn_error *error) {
    const qn_font_builder *builder = work->builder;
    int64_t area = 0;
    for (size_t i = 0; i < builder->glyphs.count; i++) {
        const qn_glyph_record *glyph = &builder->glyphs.items[i];
        if (!is_drawn(builder, glyph))
            continue;
        const qn_builder_page *page = &builder->pages.items[glyph->texture];
        const qn_texture_info *info = qn_page_pixels(page->texture, glyph->texture, page->name, error);
        if (!info)
            return false;
        work->format = QN_MAX(work->format, info->format);
        work->filter = info->filter;
        qn_pixel_rect texels = qn_glyph_texels(&glyph->quad);
        bool turned = glyph->quad.u & QN_TURNED;
        work->places[i].rect.width = turned ? texels.height : texels.width;
        work->places[i].rect.height = turned ? texels.width : texels.height;
        area += (int64_t)texels.width * texels.height;
    }
    return area * work->format <= QN_MAX_FILE_BYTES ||
           qn_fail(error, QN_ERROR_LIMIT, "the glyphs' pixels pass the limit of %d bytes", QN_MAX_FILE_BYTES);
}

/* Like drawing, this clamps to the texture's edge. */
static void copy_upright(const qn_texture_info *from, const qn_instance *quad, qn_image *to,
                         qn_pixel_rect place) {
    qn_pixel_rect texels = qn_glyph_texels(quad);
    bool turned = quad->u & QN_TURNED;
    for (int32_t y = 0; y < place.height; y++) {
        uint8_t *out = to->pixels + ((size_t)(place.y + y) * to->width + place.x) * to->format;
        for (int32_t x = 0; x < place.width; x++, out += to->format) {
            int32_t column = QN_MIN(texels.x + (turned ? texels.width - 1 - y : x), from->width - 1);
            int32_t row = QN_MIN(texels.y + (turned ? x : y), from->height - 1);
            const uint8_t *in = from->pixels + ((size_t)row * from->width + column) * from->format;
            if (from->format == QN_PIXELS_RGBA)
                memcpy(out, in, QN_PIXELS_RGBA);
            else
                memset(out, *in, to->format);
        }
    }
}

static bool paint_page(const repacking *work, uint32_t page, qn_font_builder *painted, qn_error *error) {
    const qn_font_builder *builder = work->builder;
    qn_image image;
    if (!qn_image_create(builder->context, work->packing.width, work->packing.height, work->format, &image,
                         error))
        return false;
    for (size_t i = 0; i < builder->glyphs.count; i++) {
        const qn_glyph_record *glyph = &builder->glyphs.items[i];
        if (work->places[i].page == page && is_drawn(builder, glyph))
            copy_upright(qn_texture_get_info(builder->pages.items[glyph->texture].texture), &glyph->quad,
                         &image, work->places[i].rect);
    }
    return qn_builder_set_image(painted, page, &image, work->filter, error);
}

/* A rectangle that began in the middle of a texel still does. */
static void move_glyph(qn_glyph_record *glyph, const qn_packed *place) {
    qn_instance *quad = &glyph->quad;
    bool turned = quad->u & QN_TURNED;
    int32_t u_part = (turned ? quad->v : quad->u) % QN_TEXEL_STEPS;
    int32_t v_part = (turned ? quad->u + quad->height : quad->v) % QN_TEXEL_STEPS;
    quad->u = (uint16_t)(place->rect.x * QN_TEXEL_STEPS + u_part);
    quad->v = (uint16_t)(place->rect.y * QN_TEXEL_STEPS + v_part);
    if (!place->rect.width)
        *quad = (qn_instance){.x = quad->x, .y = quad->y};
    glyph->texture = (uint16_t)place->page;
}

bool qn_builder_repack(qn_font_builder *builder, int32_t largest_side, qn_error *error) {
    size_t count = builder->glyphs.count;
    repacking work = {builder, qn_alloc_zeroed(builder->context, count, sizeof(qn_packed), error),
                      .format = QN_PIXELS_ALPHA};
    qn_font_builder painted = {.context = builder->context, .facts = builder->facts};
    bool packed =
        work.places && measure_glyphs(&work, error) &&
        qn_pack_rects(builder->context, work.places, count, largest_side, GLYPH_GAP, &work.packing, error);
    for (uint32_t page = 0; packed && page < work.packing.page_count; page++)
        packed = paint_page(&work, page, &painted, error);
    if (packed) {
        for (size_t i = 0; i < count; i++)
            move_glyph(&builder->glyphs.items[i], &work.places[i]);
        __typeof__(builder->pages) old_pages = builder->pages;
        builder->pages = painted.pages;
        painted.pages = old_pages;
        builder->facts.packed = 0;
        builder->facts.page_width = (uint16_t)work.packing.width;
        builder->facts.page_height = (uint16_t)work.packing.height;
        builder->facts.spacing[0] = builder->facts.spacing[1] = GLYPH_GAP;
    }
    qn_builder_free(&painted);
    qn_free(builder->context, work.places);
    return packed;
}

int32_t qn_builder_page_side(const qn_font_builder *builder) {
    int32_t side = USUAL_SIDE;
    for (size_t i = 0; i < builder->glyphs.count; i++) {
        qn_pixel_rect texels = qn_glyph_texels(&builder->glyphs.items[i].quad);
        side = QN_MAX(side, QN_MAX(texels.width, texels.height) + 2 * GLYPH_GAP);
    }
    return QN_MIN(side, QN_MAX_IMAGE_SIDE);
}
