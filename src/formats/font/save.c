#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/error.h"
#include "base/file.h"
#include "base/os.h"
#include "base/utf8.h"
#include "draw/texture.h"
#include "font/bitmap/qfont.h"
#include "font/bitmap/rework.h"
#include "formats/font/import.h"
#include "formats/font/owned_pages.h"
#include "formats/font/write.h"
#include "formats/image/png.h"
#include "store/name.h"

typedef struct saving {
    const qn_bitmap_font *original;
    qn_font_builder font;
    const char *path;
    size_t folder_length;     /* of the path, with its last slash */
    qn_owned_pages old_pages; /* of the font that is at `path` now */
    qn_output output;
    /* A descriptor and its pages cannot be replaced in one step. So where they replace others, the font is
     * first put in place with its pages under spare names, and a kill never leaves a mix of old and new. */
    qn_output interim;
    unsigned spare_variant; /* 0 if there is no need */
} saving;

static bool is_file(const char *path, const qn_file_status *file) {
    qn_file_status status;
    return path && qn_os_status(path, true, &status) && qn_file_is_same(&status, file);
}

/* Whether the font took pixels from the file at `path`. */
static bool is_input_image(const qn_bitmap_font *font, const char *path) {
    qn_file_status file;
    if (!qn_os_status(path, true, &file))
        return false;
    for (uint32_t i = 0; i < font->page_count; i++) {
        const qn_texture *texture = font->textures[qn_texture_index(&font->facts, i, 0)];
        if (is_file(font->pages[i].source, &file) || (texture && is_file(texture->live.name, &file)))
            return true;
    }
    const qn_blob *loose = font->loose_images;
    for (size_t at = 0; loose && at < loose->size; at += strlen((const char *)loose->data + at) + 1)
        if (is_file((const char *)loose->data + at, &file))
            return true;
    return false;
}

/* Whether the file at `path` is the very picture that `texture` shows. */
static bool holds_page(const qn_bitmap_font *font, const qn_texture *texture, const char *path) {
    qn_file_status file;
    if (!qn_os_status(path, true, &file))
        return false;
    for (uint32_t i = 0; i < font->page_count; i++)
        if (font->textures[qn_texture_index(&font->facts, i, 0)] == texture && font->pages[i].verbatim &&
            is_file(font->pages[i].source, &file))
            return true;
    return false;
}

/* font.fnt has the pages font_0.png and so on, all of one length, as the binary form wants. The name keeps
 * only what every descriptor can spell. */
static bool make_page_path(const saving *job, uint32_t page, unsigned variant, qn_name *path,
                           qn_error *error) {
    size_t length = qn_name_stem_length(job->path);
    char mark[16] = "", suffix[48];
    if (variant)
        snprintf(mark, sizeof mark, "-%u", variant + 1);
    int digits = snprintf(NULL, 0, "%zu", job->font.pages.count - 1);
    size_t suffix_length =
        (size_t)snprintf(suffix, sizeof suffix, "%s_%0*u.png", mark, digits, (unsigned)page);
    if (length + suffix_length >= sizeof path->text)
        return qn_fail(error, QN_ERROR_LIMIT, "its pages' names would pass %d bytes", QN_MAX_NAME_BYTES);
    memcpy(path->text, job->path, length);
    memcpy(path->text + length, suffix, suffix_length + 1);
    for (size_t at = job->folder_length; at < length; at++) {
        size_t valid_end = at + qn_utf8_valid_length(path->text + at, length - at);
        for (; at < valid_end; at++)
            if ((uint8_t)path->text[at] < ' ' || path->text[at] == '"' || path->text[at] == ':')
                path->text[at] = '_';
        if (at < length)
            path->text[at] = '_';
    }
    return true;
}

static bool may_take_name(const saving *job, const qn_texture *texture, const char *path) {
    return !texture || !qn_os_status(path, false, &(qn_file_status){0}) ||
           holds_page(job->original, texture, path) ||
           (qn_owns_page(&job->old_pages, path) && !is_input_image(job->original, path));
}

/* The first variant of the page names that would overwrite nothing but the old font's own pages. */
static bool choose_variant(const saving *job, unsigned *variant, qn_error *error) {
    *variant = 0;
    for (uint32_t page = 0; page < job->font.pages.count;) {
        qn_name path;
        if (!make_page_path(job, page, *variant, &path, error))
            return false;
        bool clashes = !may_take_name(job, job->font.pages.items[page].texture, path.text);
        *variant += clashes;
        page = clashes ? 0 : page + 1;
    }
    return true;
}

/* A script may look for the usual names, so it is told when a font first goes without them. */
static void warn_of_variant(const saving *job, unsigned variant) {
    qn_name usual, chosen;
    if (!variant || !make_page_path(job, 0, 0, &usual, NULL) ||
        !make_page_path(job, 0, variant, &chosen, NULL) || qn_owns_page(&job->old_pages, chosen.text))
        return;
    qn_error warning;
    qn_fail(&warning, QN_ERROR_IO,
            "its first page is %s, since pages named like %s would replace other images",
            qn_name_base(chosen.text), qn_name_base(usual.text));
    qn_error_blame(&warning, job->path);
    qn_context_warn(job->font.context, &warning);
}

/* How many files have a variant's page names. */
static bool count_namesakes(const saving *job, unsigned variant, bool even_if_same, size_t *count,
                            qn_error *error) {
    *count = 0;
    for (uint32_t page = 0; page < job->font.pages.count; page++) {
        const qn_texture *texture = job->font.pages.items[page].texture;
        qn_name path;
        if (!make_page_path(job, page, variant, &path, error))
            return false;
        *count += texture && qn_os_status(path.text, false, &(qn_file_status){0}) &&
                  (even_if_same || !holds_page(job->original, texture, path.text));
    }
    return true;
}

static bool choose_spare_variant(saving *job, unsigned variant, qn_error *error) {
    size_t taken = 0;
    bool counted = qn_os_status(job->path, true, &(qn_file_status){0}) != QN_FILE_PLAIN ||
                   count_namesakes(job, variant, false, &taken, error);
    while (counted && taken) {
        job->spare_variant = ++variant;
        counted = count_namesakes(job, variant, true, &taken, error);
    }
    return counted;
}

static bool add_page(saving *job, uint32_t index, unsigned variant, qn_error *error) {
    qn_font_builder *font = &job->font;
    const qn_builder_page *page = &font->pages.items[index];
    const qn_texture_info *info = qn_page_pixels(page->texture, index, page->name, error);
    qn_name path;
    if (!info || !make_page_path(job, index, variant, &path, error) ||
        !qn_builder_name_page(font, index, path.text + job->folder_length, QN_TO_NUL, error))
        return false;
    font->facts.page_width = (uint16_t)info->width;
    font->facts.page_height = (uint16_t)info->height;
    bool in_place = holds_page(job->original, page->texture, path.text);
    if (in_place && !job->spare_variant)
        return true;
    qn_image image = {(uint8_t *)info->pixels, info->width, info->height, info->format, !info->field};
    qn_blob *png = qn_png_encode(font->context, &image, error);
    bool added = png && (in_place || qn_output_add(&job->output, path.text, png->data, png->size, error));
    if (added && job->spare_variant)
        added = make_page_path(job, index, job->spare_variant, &path, error) &&
                qn_output_add(&job->interim, path.text, png->data, png->size, error);
    qn_blob_release(png);
    return added;
}

/* A page that did not load keeps its name. */
static bool add_pages(saving *job, qn_error *error) {
    unsigned variant;
    if (!qn_find_owned_pages(job->font.context, job->path, &job->old_pages, error) ||
        !choose_variant(job, &variant, error) || !choose_spare_variant(job, variant, error))
        return false;
    warn_of_variant(job, variant);
    for (uint32_t i = 0; i < job->font.pages.count; i++)
        if (job->font.pages.items[i].texture && !add_page(job, i, variant, error))
            return false;
    return true;
}

/* Pages that were written are plain pictures. What was said of them stands only if none was. */
static void describe_channels(qn_font_builder *font) {
    size_t written = 0, white = 0;
    for (size_t i = 0; i < font->pages.count; i++) {
        const qn_texture *texture = font->pages.items[i].texture;
        written += texture != NULL;
        white += texture && texture->info.format == QN_PIXELS_ALPHA;
    }
    if (!written)
        return;
    memset(font->facts.contents, white == font->pages.count ? QN_CHANNEL_ONE : QN_CHANNEL_GLYPH, 3);
    font->facts.contents[3] = QN_CHANNEL_GLYPH;
}

/* BMFont can only give a space's advance as a glyph's. */
static bool add_implied_space(qn_font_builder *font, const qn_bitmap_font *original, qn_error *error) {
    qn_glyph space = {' ', .advance = qn_steps_to_pixels(font->facts.space_advance),
                      .channels = QN_ALL_CHANNELS};
    return !font->facts.space_advance || qn_bitmap_glyph(original, ' ') ||
           qn_builder_add_glyph(font, &space, error);
}

qn_blob *qn_spell_descriptor(const qn_font_builder *font, qn_font_format format, qn_error *error) {
    qn_buffer out = {.context = font->context};
    if (format == QN_FORMAT_BMFONT_BINARY)
        qn_write_bmfont_binary(&out, font);
    else if (format == QN_FORMAT_SXBMFONT)
        qn_write_sxbmfont(&out, font);
    else
        qn_write_bmfont_text(&out, font, format);
    return qn_buffer_finish(&out, error);
}

/* The text form can spell fractions, but its best-known readers cannot. */
static void warn_of_fractions(const saving *job) {
    bool found = false;
    for (size_t i = 0; i < job->font.glyphs.count; i++) {
        const qn_glyph_record *glyph = &job->font.glyphs.items[i];
        found |= (glyph->advance | glyph->quad.x | glyph->quad.y) % QN_POSITION_STEPS != 0;
    }
    if (!found)
        return;
    qn_error warning;
    qn_fail(&warning, QN_ERROR_UNSUPPORTED,
            "has fractions of a pixel, which cocos2d-x and libGDX do not read: for those, drop fractions");
    qn_error_blame(&warning, job->path);
    qn_context_warn(job->font.context, &warning);
}

static qn_blob *make_descriptor(saving *job, qn_font_format format, qn_error *error) {
    qn_font_builder *font = &job->font;
    if (!add_implied_space(font, job->original, error) || !add_pages(job, error) ||
        (!font->pages.count && !qn_builder_name_page(font, 0, "", 0, error)))
        return NULL;
    if (format == QN_FORMAT_BMFONT_TEXT)
        warn_of_fractions(job);
    describe_channels(font);
    font->facts.stretch = font->facts.stretch ? font->facts.stretch : 100;
    font->facts.supersampling = QN_MAX(font->facts.supersampling, 1);
    return qn_spell_descriptor(font, format, error);
}

static bool add_interim_descriptor(saving *job, qn_font_format format, qn_error *error) {
    qn_font_builder *font = &job->font;
    for (uint32_t i = 0; i < font->pages.count; i++) {
        qn_name path;
        if (font->pages.items[i].texture &&
            !(make_page_path(job, i, job->spare_variant, &path, error) &&
              qn_builder_name_page(font, i, path.text + job->folder_length, QN_TO_NUL, error)))
            return false;
    }
    qn_blob *file = qn_spell_descriptor(font, format, error);
    bool added = file && qn_output_add(&job->interim, job->path, file->data, file->size, error);
    qn_blob_release(file);
    return added;
}

static bool commit_by_way_of_interim(saving *job, qn_font_format format, qn_error *error) {
    if (!add_interim_descriptor(job, format, error))
        return false;
    bool interim_stands = qn_output_commit(&job->interim, error);
    if (interim_stands && !qn_output_commit(&job->output, error))
        return false;
    qn_name path;
    for (uint32_t i = 0; i < job->font.pages.count; i++)
        if (job->font.pages.items[i].texture && make_page_path(job, i, job->spare_variant, &path, NULL))
            qn_os_remove(path.text);
    return interim_stands;
}

static qn_blob *make_file(saving *job, const qn_font_save_options *options, qn_error *error) {
    if ((unsigned)options->format > QN_FORMAT_SXBMFONT) {
        qn_fail(error, QN_ERROR_ARGUMENT, "that format can be read but not written");
        return NULL;
    }
    if (is_input_image(job->original, job->path)) {
        qn_fail_as_input(error, job->path);
        return NULL;
    }
    if (!qn_inputs_check_output(job->font.context, job->path, error))
        return NULL;
    if (options->format == QN_FORMAT_QFONT && !options->drop && options->repack_side <= 0)
        return qn_font_compile(&job->original->font, error);
    if (!qn_builder_copy_font(&job->font, job->original, error) ||
        !qn_fit_font_to_format(&job->font, options, error))
        return NULL;
    return options->format == QN_FORMAT_QFONT ? qn_builder_compile(&job->font, error)
                                              : make_descriptor(job, options->format, error);
}

bool qn_font_save(const qn_font *font, const char *path, const qn_font_save_options *options,
                  qn_error *error) {
    if (!qn_given(font, error) || !qn_given(path, error))
        return false;
    saving job = {.original = qn_font_require_bitmap(font, error),
                  .font.context = font->context,
                  .path = path,
                  .folder_length = (size_t)(qn_name_base(path) - path),
                  .output.context = font->context,
                  .interim.context = font->context};
    qn_font_save_options given = options ? *options : (qn_font_save_options){0};
    qn_blob *file = job.original ? make_file(&job, &given, error) : NULL;
    bool saved = file && qn_output_add(&job.output, path, file->data, file->size, error) &&
                 (job.spare_variant ? commit_by_way_of_interim(&job, given.format, error)
                                    : qn_output_commit(&job.output, error));
    qn_blob_release(file);
    qn_output_abandon(&job.output);
    qn_output_abandon(&job.interim);
    qn_array_free(font->context, &job.old_pages);
    qn_builder_free(&job.font);
    if (!saved)
        qn_error_blame(error, path);
    return saved;
}
