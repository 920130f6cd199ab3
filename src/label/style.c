#include "label/style.h"

#include "base/error.h"
#include "base/hash.h"
#include "label/number.h"
#include "text/style.h"

/* Of all that can take many values; styles that differ only in flags share a short list. */
static uint64_t hash_style(const qn_text_style *text, const qn_number_format *format) {
    const float lengths[] = {text->size,           text->width,        text->height,
                             text->letter_spacing, text->line_spacing, text->tab_width};
    uint64_t hash =
        qn_hash_mix(qn_hash_bytes(lengths, sizeof lengths), qn_hash_bytes(format, sizeof *format));
    hash = qn_hash_mix(hash, qn_hash_bytes(&text->effects, offsetof(qn_effects, distance_field)));
    return qn_hash_mix(qn_hash_mix(hash, text->font->id), qn_read_u32(&text->color));
}

static void reset_writers(qn_label_style *style) {
    qn_line_writer_reset(style->writers[false]);
    qn_line_writer_reset(style->writers[true]);
}

static void discard_style(qn_label_styles *styles, qn_label_style *style) {
    if (style->white) {
        qn_label_style_release(styles, style->white);
    } else if (style->writers[0]) {
        reset_writers(style);
        qn_recycler_give(&styles->recycler, style->writers[0], sizeof(qn_line_writer[2]));
    }
    qn_recycler_give(&styles->recycler, style, sizeof *style);
}

static void describe_style(qn_label_style *style) {
    const qn_text_style *text = &style->text;
    const qn_bitmap_font *first = qn_font_as_bitmap(qn_font_member(text->font, 0));
    style->texel = !first ? 0 : text->size > 0 ? text->size / qn_steps_to_pixels(first->facts.size) : 1;
    for (uint32_t i = 0; i < qn_font_member_count(text->font); i++)
        style->on_pixels |=
            !text->effects.distance_field && !qn_font_as_bitmap(qn_font_member(text->font, i));
    if (text->markup || qn_has_backing(&text->effects))
        style->faded_below = qn_style_color(text).a < QN_FADED_BELOW ? UINT8_MAX + 1 : QN_FADED_BELOW;
}

static qn_label_style *find_or_add(qn_label_styles *styles, const qn_text_style *text,
                                   const qn_number_format *format, qn_error *error);

static qn_label_style *make_style(qn_label_styles *styles, const qn_text_style *text,
                                  const qn_number_format *format, qn_error *error) {
    qn_label_style *style = qn_recycler_take(styles->context, &styles->recycler, sizeof *style, error);
    if (!style)
        return NULL;
    *style = (qn_label_style){.text = *text, .format = *format};
    describe_style(style);
    qn_text_style white = *text;
    white.color = (qn_color){0};
    if (!qn_read_u32(&text->color)) {
        qn_line_writer *both = qn_recycler_take(styles->context, &styles->recycler, sizeof *both * 2, error);
        for (size_t i = 0; both && i < 2; i++)
            style->writers[i] = memset(&both[i], 0, sizeof *both);
    } else if ((style->white = find_or_add(styles, &white, format, error))) {
        style->white->users++;
        memcpy(style->writers, style->white->writers, sizeof style->writers);
    }
    if (style->writers[0])
        return style;
    discard_style(styles, style);
    return NULL;
}

static qn_label_style *find_or_add(qn_label_styles *styles, const qn_text_style *text,
                                   const qn_number_format *format, qn_error *error) {
    uint64_t hash = hash_style(text, format);
    qn_label_style *first = qn_map_find(&styles->by_hash, &hash, sizeof hash);
    for (qn_label_style *style = first; style; style = style->next)
        if (qn_text_style_equal(&style->text, text) && memcmp(&style->format, format, sizeof *format) == 0)
            return style;

    qn_label_style *style = make_style(styles, text, format, error);
    if (!style)
        return NULL;
    style->hash = hash;
    first = qn_map_find(&styles->by_hash, &hash, sizeof hash); /* its white twin may have come first */
    if (first) {
        style->next = first->next;
        first->next = style;
    } else if (!qn_map_put(styles->context, &styles->by_hash, &style->hash, sizeof hash, style, error)) {
        discard_style(styles, style);
        return NULL;
    }
    qn_style_retain(text);
    return style;
}

qn_label_style *qn_label_style_acquire(qn_label_styles *styles, const qn_text_style *text,
                                       const qn_number_format *format, qn_error *error) {
    if (!styles->latest || !qn_text_style_equal(&styles->latest->text, text) ||
        memcmp(&styles->latest_format, format, sizeof *format) != 0) {
        qn_number_format settled;
        if (!qn_style_check(text, error) || !qn_number_format_settle(format, &settled, error))
            return NULL;
        styles->latest = find_or_add(styles, text, &settled, error);
        if (!styles->latest)
            return NULL;
        styles->latest_format = *format;
    }
    styles->latest->users++;
    return styles->latest;
}

static void unlist(qn_label_styles *styles, qn_label_style *style) {
    qn_label_style *before = qn_map_find(&styles->by_hash, &style->hash, sizeof style->hash);
    if (before != style) {
        while (before->next != style)
            before = before->next;
        before->next = style->next;
        return;
    }
    qn_map_remove(&styles->by_hash, &style->hash, sizeof style->hash);
    if (style->next) /* it takes the room just made, so this cannot fail */
        qn_map_put(styles->context, &styles->by_hash, &style->next->hash, sizeof style->hash, style->next,
                   NULL);
}

void qn_label_style_release(qn_label_styles *styles, qn_label_style *style) {
    if (--style->users)
        return;
    unlist(styles, style);
    if (styles->latest == style)
        styles->latest = NULL;
    qn_style_release(&style->text);
    discard_style(styles, style);
}

void qn_label_styles_reset_writers(qn_label_styles *styles) {
    for (size_t i = 0; i < styles->by_hash.capacity; i++)
        for (qn_label_style *style = styles->by_hash.entries[i].value; style; style = style->next)
            reset_writers(style);
}

void qn_label_styles_free(qn_label_styles *styles) {
    qn_map_free(styles->context, &styles->by_hash);
    qn_recycler_free(styles->context, &styles->recycler);
}
