/* Fonts from loose images, packed together so that they draw in one batch. */
#include <string.h>

#include "base/buffer.h"
#include "base/bytes.h"
#include "base/error.h"
#include "font/art/naming.h"
#include "font/art/pieces.h"
#include "font/art/spelling.h"
#include "font/bitmap/packer.h"
#include "store/name.h"
#include "store/peek.h"

#define USUAL_LARGEST_SIDE 4096
#define GAP 2

/* One image and one place for each of the chooser's choices. */
typedef struct loose {
    qn_chooser chooser;
    qn_image *images;
    qn_packed *places;
} loose;

static bool load_and_pack(loose *set, const char *const *files, qn_packing *packing, qn_error *error) {
    qn_context *context = set->chooser.context;
    size_t count = set->chooser.choices.count;
    set->images = qn_alloc_zeroed(context, count, sizeof *set->images, error);
    set->places = qn_alloc_zeroed(context, count, sizeof *set->places, error);
    if (!set->images || !set->places)
        return false;
    int32_t side = USUAL_LARGEST_SIDE;
    for (size_t i = 0; i < count; i++) {
        qn_image *image = &set->images[i];
        if (!qn_image_load(context, files[set->chooser.choices.items[i].picture], image, error))
            return false;
        set->places[i].rect = (qn_pixel_rect){0, 0, image->width, image->height};
        if (QN_MAX(image->width, image->height) + 2 * GAP > side)
            side = QN_MAX_IMAGE_SIDE;
    }
    return qn_pack_rects(context, set->places, count, side, GAP, packing, error);
}

static bool add_page(qn_art *art, const loose *set, const qn_packing *packing, uint32_t number,
                     qn_filter filter, qn_error *error) {
    qn_image page;
    if (!qn_image_create(art->builder.context, packing->width, packing->height, QN_PIXELS_RGBA, &page, error))
        return false;
    page.premultiplied = false;
    for (size_t i = 0; i < set->chooser.choices.count; i++) {
        qn_pixel_rect place = set->places[i].rect;
        size_t row_size = (size_t)place.width * QN_PIXELS_RGBA;
        for (int32_t y = 0; y < place.height && set->places[i].page == number; y++)
            memcpy(page.pixels + ((size_t)(place.y + y) * page.width + place.x) * QN_PIXELS_RGBA,
                   set->images[i].pixels + y * row_size, row_size);
    }
    return qn_builder_set_image(&art->builder, number, &page, filter, error);
}

static bool add_images(qn_art *art, loose *set, const char *const *files, qn_filter filter, qn_error *error) {
    qn_packing packing;
    if (!load_and_pack(set, files, &packing, error))
        return false;
    for (uint32_t page = 0; page < packing.page_count; page++)
        if (!add_page(art, set, &packing, page, filter, error))
            return false;
    for (size_t i = 0; i < set->chooser.choices.count; i++) {
        qn_choice choice = set->chooser.choices.items[i];
        qn_pixel_rect place = set->places[i].rect;
        qn_frame frame = {.name = set->chooser.names[choice.picture],
                          .rect = {place.x, place.y, place.width, place.height},
                          .source_size = {place.width, place.height}};
        if (!qn_art_add(art, choice.code, &frame, set->places[i].page, error))
            return false;
    }
    return true;
}

static qn_font *remember_files(qn_font *font, const char *const *files, size_t count, qn_error *error) {
    qn_buffer names = {.context = font->context};
    for (size_t i = 0; i < count; i++)
        qn_buffer_append(&names, files[i], strlen(files[i]) + 1);
    return qn_font_remember_images(font, &names, error);
}

qn_font *qn_font_from_images(qn_context *context, const char *const *files, size_t count,
                             const qn_art_naming *naming, const qn_art_options *options, qn_error *error) {
    if (!qn_given(context, error))
        return NULL;
    const char **names = qn_alloc(context, count, sizeof *names, error);
    if (!names)
        return NULL;
    for (size_t i = 0; i < count; i++)
        names[i] = qn_name_base(files[i]);
    qn_art art = {.builder.context = context};
    loose set = {.chooser = {.context = context, .names = names, .count = count}};
    bool complete = qn_choose_pictures(&set.chooser, naming, error) &&
                    add_images(&art, &set, files, options ? options->filter : QN_FILTER_LINEAR, error);
    for (size_t i = 0; set.images && i < set.chooser.choices.count; i++)
        qn_image_free(context, &set.images[i]);
    qn_free(context, set.images);
    qn_free(context, set.places);
    qn_array_free(context, &set.chooser.choices);
    qn_free(context, names);
    qn_font *font = qn_art_finish(&art, complete, options, error);
    return font ? remember_files(font, files, count, error) : NULL;
}

/* Leaves out what editors and systems drop in a folder, such as .meta files, and the ._ twins of macOS. */
static bool is_image_file(const char *file) {
    const char *name = qn_name_base(file);
    qn_stem stem = qn_stem_of(name);
    return name[stem.length] == '.' && !qn_starts_with(name, stem.length, "._");
}

static bool may_be_descriptor(const char *file) {
    static const char *const extensions[] = {"fnt", "xml", "json", "txt", "bin", "sxbmfont"};
    bool found = false;
    for (size_t i = 0; i < QN_COUNT(extensions); i++)
        found |= qn_name_has_extension(file, extensions[i]);
    return found;
}

static size_t drop_name(const char **files, size_t count, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(qn_name_base(files[i]), name) != 0)
            files[kept++] = files[i];
    return kept;
}

/* A font that was saved among its art left pages there, which are no glyphs. But a descriptor that was
 * written by hand may give each glyph's picture as a page. */
static bool drop_pages(qn_context *context, const char *descriptor, const char **files, size_t *count,
                       qn_error *error) {
    qn_error fault;
    qn_blob *source = qn_store_peek(context, descriptor, &(qn_file_status){0}, &fault);
    qn_font *font = source ? qn_font_from_blob(context, source, descriptor,
                                               &(qn_font_options){.metrics_only = true}, &fault)
                           : NULL;
    qn_blob_release(source);
    if (!font)
        return fault.kind != QN_ERROR_MEMORY || qn_fail_memory(error);
    qn_font_info info = qn_font_get_info(font);
    for (uint32_t page = 0; page < info.page_count && info.glyph_count >= 2 * info.page_count; page++)
        *count = drop_name(files, *count, qn_font_page_name(font, page));
    qn_font_release(font);
    return true;
}

static bool find_glyph_files(qn_context *context, const qn_listing *listing, const char **files,
                             size_t *count, qn_error *error) {
    *count = 0;
    for (size_t i = 0; i < listing->count; i++)
        if (is_image_file(listing->names[i]))
            files[(*count)++] = listing->names[i];
    for (size_t i = 0; i < listing->count; i++)
        if (may_be_descriptor(listing->names[i]) &&
            !drop_pages(context, listing->names[i], files, count, error))
            return false;
    return true;
}

qn_font *qn_font_from_folder(qn_context *context, const char *folder, const qn_art_naming *naming,
                             const qn_art_options *options, qn_error *error) {
    if (!qn_given(context, error))
        return NULL;
    qn_listing listing;
    if (!qn_store_list(context, folder, false, &listing, error))
        return NULL;
    const char **files = qn_alloc(context, listing.count, sizeof *files, error);
    size_t count;
    qn_font *font = files && find_glyph_files(context, &listing, files, &count, error)
                        ? qn_font_from_images(context, files, count, naming, options, error)
                        : NULL;
    if (!font)
        qn_error_blame(error, folder);
    qn_free(context, files);
    qn_listing_free(context, &listing);
    return font;
}
