#include "scene/caption.h"

#include <float.h>
#include <quoin/atlas.h>
#include <string.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/utf8.h"
#include "font/atlas/sprite.h"
#include "text/style.h"

static void empty_caption(qn_context *context, qn_part *part) {
    qn_caption *caption = (qn_caption *)part;
    qn_part_release(context, (qn_part *)caption->flat);
    qn_sprites_drop(caption->quads.sprites, caption->quads.sprite_count);
    qn_style_release(&caption->style);
}

static qn_rect measure_ink(const qn_quads *quads) {
    qn_point low = {FLT_MAX, FLT_MAX};
    qn_point high = {-FLT_MAX, -FLT_MAX};
    for (size_t index = 0; index < quads->run_count; index++) {
        const qn_quad_run *run = &quads->runs[index];
        for (uint32_t i = 0; i < run->count * 4; i++) {
            const qn_instance *quad = &quads->instances[run->first + i / 4];
            qn_point corner = {
                (float)quad->x / QN_POSITION_STEPS + (i & 1 ? (float)quad->width / QN_TEXEL_STEPS : 0),
                (float)quad->y / QN_POSITION_STEPS + (i & 2 ? (float)quad->height / QN_TEXEL_STEPS : 0)};
            corner = qn_transform_point(&run->placement.transform, corner);
            low = (qn_point){QN_MIN(low.x, corner.x), QN_MIN(low.y, corner.y)};
            high = (qn_point){QN_MAX(high.x, corner.x), QN_MAX(high.y, corner.y)};
        }
    }
    return low.x < high.x ? (qn_rect){low.x, low.y, high.x - low.x, high.y - low.y} : (qn_rect){0};
}

/* Returns the copy, and moves `*end` past it. */
static void *append(char **end, const void *data, size_t size) {
    *end += size;
    return size ? memcpy(*end - size, data, size) : *end;
}

/* A block of at least `*size` bytes, and its size. */
static qn_caption *take_block(qn_typesetter *typesetter, size_t *size, qn_error *error) {
    qn_caption *spare = typesetter->spare;
    if (spare && spare->capacity >= *size && spare->capacity / 4 <= *size) {
        typesetter->spare = NULL;
        *size = spare->capacity;
        return spare;
    }
    *size += *size / 4;
    return qn_alloc(typesetter->context, 1, *size, error);
}

void qn_caption_recycle(qn_typesetter *typesetter, qn_caption *caption) {
    empty_caption(typesetter->context, &caption->part);
    qn_free(typesetter->context, typesetter->spare);
    typesetter->spare = caption;
}

static qn_caption *assemble(qn_typesetter *typesetter, const qn_text_style *style, const char *text,
                            size_t length, const qn_quads *quads, qn_error *error) {
    size_t runs_size = quads->run_count * sizeof *quads->runs;
    size_t sprites_size = quads->sprite_count * sizeof(void *);
    size_t instances_size = quads->instance_count * sizeof *quads->instances;
    size_t size = sizeof(qn_caption) + runs_size + sprites_size + instances_size + length + 1;
    qn_caption *caption = take_block(typesetter, &size, error);
    if (!caption)
        return NULL;
    *caption = (qn_caption){
        .part = {.references = 1, .empty = empty_caption},
        .quads = *quads,
        .ink = measure_ink(quads),
        .scale = qn_context_scale(typesetter->context),
        .capacity = size,
        .style = *style,
        .length = length,
    };
    char *end = (char *)(caption + 1);
    caption->quads.runs = append(&end, quads->runs, runs_size);
    caption->quads.sprites = append(&end, quads->sprites, sprites_size);
    caption->quads.instances = append(&end, quads->instances, instances_size);
    caption->text = append(&end, text, length);
    *end = 0;
    qn_sprites_hold(quads->sprites, quads->sprite_count);
    qn_style_retain(style);
    return caption;
}

const qn_text_metrics *qn_typeset(qn_typesetter *typesetter, const qn_text_style *style, const char *text,
                                  size_t length, const qn_look *look, qn_error *error) {
    if (!typesetter->layout && !(typesetter->layout = qn_layout_create(typesetter->context, error)))
        return NULL;
    qn_layout *layout = typesetter->layout;
    if (!length && *look->placeholder) {
        qn_text_style faint = *style;
        faint.color = (qn_color){166, 166, 166, 255};
        return qn_layout_text(layout, &faint, look->placeholder, QN_TO_NUL, error);
    }
    if (!length || !(look->settings.options & QN_LOOK_PASSWORD))
        return qn_layout_text(layout, style, text, length, error);
    qn_buffer *masked = &typesetter->masked;
    masked->context = typesetter->context;
    masked->bytes.count = 0;
    masked->failed = false;
    const char *mask = *look->mask ? look->mask : "*";
    size_t mask_size = qn_utf8_decode((const uint8_t *)mask, (const uint8_t *)mask + strlen(mask)).size;
    for (size_t i = 0; i < length; i++)
        qn_buffer_append(masked, mask, qn_utf8_continues((uint8_t)text[i]) ? 0 : mask_size);
    if (!masked->failed)
        return qn_layout_text(layout, style, (const char *)masked->bytes.items, masked->bytes.count, error);
    qn_fail_memory(error);
    return NULL;
}

static qn_caption *set_in_font(qn_typesetter *typesetter, const qn_text_style *style, const char *text,
                               size_t length, const qn_look *look, const qn_quad_options *options,
                               qn_error *error) {
    const qn_text_metrics *metrics = qn_typeset(typesetter, style, text, length, look, error);
    if (!metrics)
        return NULL;
    const qn_quads *quads = qn_layout_quads(typesetter->layout, options, error);
    qn_caption *caption = quads ? assemble(typesetter, style, text, length, quads, error) : NULL;
    if (caption)
        caption->box = metrics->box;
    qn_layout_clear(typesetter->layout);
    return caption;
}

qn_caption *qn_caption_create(qn_typesetter *typesetter, const qn_text_style *style, const char *text,
                              size_t length, const qn_look *look, qn_error *error) {
    length = length == QN_TO_NUL ? strlen(text) : length;
    return style->font ? set_in_font(typesetter, style, text, length, look, NULL, error)
                       : assemble(typesetter, style, text, length, &(qn_quads){0}, error);
}

const qn_caption *qn_caption_flat(qn_typesetter *typesetter, const qn_caption *caption, const qn_look *look,
                                  qn_error *error) {
    qn_caption *earlier = caption->flat;
    if (earlier)
        return earlier;
    qn_quad_options options = {caption->scale, .translucent = true};
    qn_caption *flat =
        set_in_font(typesetter, &caption->style, caption->text, caption->length, look, &options, error);
    if (!flat || atomic_compare_exchange_strong(&((qn_caption *)caption)->flat, &earlier, flat))
        return flat;
    qn_part_release(typesetter->context, &flat->part);
    return earlier;
}

void qn_typesetter_free(qn_typesetter *typesetter) {
    qn_layout_destroy(typesetter->layout);
    qn_array_free(typesetter->context, &typesetter->masked.bytes);
    qn_free(typesetter->context, typesetter->spare);
}
