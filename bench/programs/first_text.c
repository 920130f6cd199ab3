/* One process of font.first_text: first_text quoin|peer PATH FACE WORD... It opens the font, draws each word,
 * and writes three doubles: the microseconds that took, the summed width, and the summed coverage. */
#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>
#include <quoin/quoin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SIZE = 24,
    MOST_GLYPHS = 1 << 16,
    PAGE_SIDE = 512,
};

typedef struct result {
    double microseconds, width, ink;
} result;

static double now_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double sum_ink(const uint8_t *pixels, size_t stride, size_t width, size_t height) {
    double ink = 0;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            ink += pixels[y * stride + x];
    return ink;
}

static bool draw_with_quoin(const char *path, const char *face, char **words, result *drawn) {
    double start = now_microseconds();
    qn_context *context = qn_context_create(&(qn_context_options){.hooks = qn_full_hooks()}, NULL);
    qn_text_style style = {qn_font_open(context, path, &(qn_font_options){.face = face}, NULL), .size = SIZE};
    qn_layout *layout = qn_layout_create(context, NULL);
    qn_draw_list *list = qn_draw_list_create(context, NULL);
    for (; *words; words++) {
        const qn_text_metrics *metrics = qn_layout_text(layout, &style, *words, QN_TO_NUL, NULL);
        if (!metrics || metrics->missing_count || !qn_layout_draw(layout, list, NULL, NULL))
            return false;
        drawn->width += metrics->width;
    }
    const qn_draw_data *data = qn_draw_list_batches(list);
    drawn->microseconds = now_microseconds() - start;

    for (const qn_batch *batch = data->batches; batch < data->batches + data->batch_count; batch++) {
        const qn_texture_info *page = qn_texture_get_info(batch->texture);
        for (uint32_t i = 0; i < batch->count; i++) {
            qn_instance quad = batch->set->instances[batch->first + i];
            size_t at = (size_t)(quad.v / QN_TEXEL_STEPS) * (size_t)page->width + quad.u / QN_TEXEL_STEPS;
            drawn->ink += sum_ink(page->pixels + at, (size_t)page->width, quad.width / QN_TEXEL_STEPS,
                                  quad.height / QN_TEXEL_STEPS);
        }
    }
    qn_draw_list_destroy(list);
    qn_layout_destroy(layout);
    qn_font_release(style.font);
    qn_context_destroy(context);
    return true;
}

/* The least that a game could do: rasterise each glyph once, and copy it to a shelf of one page. */
typedef struct glyph_page {
    uint8_t pixels[PAGE_SIDE][PAGE_SIDE];
    unsigned x, y, shelf_height;
    uint16_t numbers[MOST_GLYPHS]; /* in `glyphs`, or 0 */
    struct {
        unsigned x, y, width, height, uses;
    } glyphs[1024];
    uint16_t count;
} glyph_page;

static bool add_glyph(glyph_page *page, FT_Face face, hb_codepoint_t glyph) {
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_RENDER))
        return false;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (page->x + bitmap->width > PAGE_SIDE) {
        page->x = 0;
        page->y += page->shelf_height;
    }
    if (page->y + bitmap->rows > PAGE_SIDE || ++page->count == sizeof page->glyphs / sizeof *page->glyphs)
        return false;
    for (size_t row = 0; row < bitmap->rows; row++)
        memcpy(&page->pixels[page->y + row][page->x], bitmap->buffer + row * (size_t)bitmap->pitch,
               bitmap->width);
    page->numbers[glyph] = page->count;
    page->glyphs[page->count].x = page->x;
    page->glyphs[page->count].y = page->y;
    page->glyphs[page->count].width = bitmap->width;
    page->glyphs[page->count].height = bitmap->rows;
    page->x += bitmap->width;
    page->shelf_height = bitmap->rows > page->shelf_height ? bitmap->rows : page->shelf_height;
    return true;
}

static bool draw_with_peer(const char *path, const char *face, char **words, result *drawn) {
    static glyph_page page;
    unsigned index = (unsigned)strtoul(face, NULL, 10);
    double start = now_microseconds();
    FT_Library library;
    FT_Face freetype;
    if (FT_Init_FreeType(&library) || FT_New_Face(library, path, (FT_Long)index, &freetype) ||
        FT_Set_Pixel_Sizes(freetype, 0, SIZE))
        return false;
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(file, index);
    hb_font_t *font = hb_font_create(tables);
    hb_buffer_t *buffer = hb_buffer_create();
    for (; *words; words++) {
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf8(buffer, *words, -1, 0, -1);
        hb_buffer_guess_segment_properties(buffer);
        hb_shape(font, buffer, NULL, 0);
        unsigned count;
        const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
        for (unsigned i = 0; i < count; i++) {
            if (!page.numbers[infos[i].codepoint] && !add_glyph(&page, freetype, infos[i].codepoint))
                return false;
            page.glyphs[page.numbers[infos[i].codepoint]].uses++;
            drawn->width += places[i].x_advance * (double)SIZE / freetype->units_per_EM;
        }
    }
    drawn->microseconds = now_microseconds() - start;

    for (size_t i = 1; i <= page.count; i++)
        drawn->ink += page.glyphs[i].uses * sum_ink(&page.pixels[page.glyphs[i].y][page.glyphs[i].x],
                                                    PAGE_SIDE, page.glyphs[i].width, page.glyphs[i].height);
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    FT_Done_FreeType(library);
    return true;
}

int main(int argc, char **argv) {
    result drawn = {0};
    if (argc < 5 || !(strcmp(argv[1], "quoin") == 0 ? draw_with_quoin : draw_with_peer)(argv[2], argv[3],
                                                                                        argv + 4, &drawn))
        return 1;
    return fwrite(&drawn, sizeof drawn, 1, stdout) != 1;
}
