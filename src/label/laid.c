#include "label/laid.h"

#include "draw/texture.h"
#include "font/atlas/sprite.h"
#include "label/placement.h"

enum {
    CROWD = 32, /* so many labels of one look repay its figures' memory */
};

static bool is_translucent(const qn_label_traits *label) {
    return qn_label_alpha(label) < 255;
}

static size_t block_size(size_t length) {
    return offsetof(qn_laid_text, text) + length + 1;
}

bool qn_laid_assign(qn_labels *pool, uint32_t slot, qn_content content, qn_error *error) {
    qn_record *record = &pool->records[slot];
    qn_label_traits *label = qn_label_of(pool, slot);
    qn_laid_text *old = label->is_laid ? record->laid : NULL;
    qn_laid_text *laid = old;
    content.length = content.is_number ? 0 : content.length;
    if (!old || qn_recycled_size(block_size(old->length)) != qn_recycled_size(block_size(content.length))) {
        laid = qn_recycler_take(pool->context, &pool->recycler, block_size(content.length), error);
        if (!laid)
            return false;
        *laid = old ? *old : (qn_laid_text){0};
    }
    /* The content may be the label's own text. */
    memmove(laid->text, content.text, content.length);
    laid->text[content.length] = 0;
    if (old && laid != old)
        qn_recycler_give(&pool->recycler, old, block_size(old->length));
    laid->length = (uint32_t)content.length;
    laid->number = content.number;
    laid->reveal_limit = content.reveal_limit;

    qn_range_release(pool, slot);
    record->laid = laid;
    record->digits = NULL;
    label->is_laid = true;
    qn_mark_stale(pool, slot);
    return true;
}

static void drop_sprites(qn_labels *pool, qn_laid_text *laid) {
    qn_sprites_drop(laid->sprites, laid->sprite_count);
    qn_recycler_give(&pool->recycler, laid->sprites, laid->sprite_count * sizeof(void *));
    laid->sprites = NULL;
    laid->sprite_count = 0;
}

static bool hold_sprites(qn_labels *pool, qn_laid_text *laid, const qn_quads *quads, qn_error *error) {
    if (!quads->sprite_count)
        return true;
    size_t size = quads->sprite_count * sizeof(void *);
    laid->sprites = qn_recycler_take(pool->context, &pool->recycler, size, error);
    if (!laid->sprites)
        return false;
    memcpy(laid->sprites, quads->sprites, size);
    laid->sprite_count = quads->sprite_count;
    qn_layout_surrender_sprites(pool->layout);
    return true;
}

static void give_parts(qn_labels *pool, qn_laid_text *laid) {
    laid->of_figures = false;
    while (laid->first_part) {
        uint32_t part = laid->first_part;
        laid->first_part = qn_part_of(pool, part)->next;
        qn_slot_give(pool, part);
    }
}

void qn_laid_drop_parts(qn_labels *pool, uint32_t slot) {
    give_parts(pool, pool->records[slot].laid);
    drop_sprites(pool, pool->records[slot].laid);
}

void qn_laid_remove(qn_labels *pool, uint32_t slot) {
    qn_laid_text *laid = pool->records[slot].laid;
    qn_laid_drop_parts(pool, slot);
    qn_recycler_give(&pool->recycler, laid, block_size(laid->length));
    qn_label_of(pool, slot)->is_laid = false;
}

const qn_text_metrics *qn_laid_measure(qn_labels *pool, uint32_t slot, qn_error *error) {
    if (!pool->layout && !(pool->layout = qn_layout_create(pool->context, error)))
        return NULL;
    qn_content content = qn_content_of(pool, slot);
    return qn_layout_text(pool->layout, &qn_label_of(pool, slot)->look->style, content.text, content.length,
                          error);
}

/* Layers must stay together and in order; other runs join whichever labels share their texture. */
static uint32_t group_of(const qn_quads *quads, uint32_t run) {
    const qn_texture *texture = quads->runs[quads->layered ? 0 : run].texture;
    return texture ? (uint32_t)texture->id : UINT32_MAX;
}

/* A little spare, so that a text can grow in place. */
static uint32_t room_for(uint32_t count) {
    return count + count / 8 + 1;
}

static bool parts_fit(const qn_labels *pool, uint32_t part, const qn_quads *quads) {
    for (uint32_t i = 0; i < quads->run_count; i++, part = qn_part_of(pool, part)->next) {
        const qn_quad_run *run = &quads->runs[i];
        const qn_record *record = &pool->records[part];
        if (!part || qn_part_of(pool, part)->texture != run->texture || record->group != group_of(quads, i) ||
            record->room < run->count || record->room > run->count * 4 + 16)
            return false;
    }
    return !part;
}

static void copy_run(qn_instance *to, uint32_t room, const qn_quads *quads, const qn_quad_run *run) {
    memcpy(to, quads->instances + run->first, run->count * sizeof *to);
    memset(to + run->count, 0, (room - run->count) * sizeof *to);
}

static void rewrite_parts(qn_labels *pool, uint32_t part, const qn_quads *quads) {
    for (const qn_quad_run *run = quads->runs; part; run++, part = qn_part_of(pool, part)->next) {
        copy_run(pool->instances + pool->records[part].start, pool->records[part].room, quads, run);
        qn_part_of(pool, part)->local = run->placement;
    }
    pool->set.instances_revision++;
}

static bool stage_parts(qn_labels *pool, uint32_t slot, const qn_quads *quads, qn_waiting_list *waiting,
                        qn_error *error) {
    qn_laid_text *laid = pool->records[slot].laid;
    give_parts(pool, laid);
    size_t staged = pool->staging.count;
    for (uint32_t i = quads->run_count; i-- > 0;) {
        const qn_quad_run *run = &quads->runs[i];
        uint32_t room = room_for(run->count);
        uint32_t part;
        if (!qn_array_reserve(pool->context, &pool->staging, staged + room, error) ||
            !qn_slot_take(pool, &part, error))
            return false;
        copy_run(pool->staging.items + staged, room, quads, run);
        pool->records[part] = (qn_record){.rank = i, .group = group_of(quads, i), .staged = (uint32_t)staged};
        *qn_part_of(pool, part) = (qn_part_traits){run->placement, run->texture, slot, laid->first_part};
        laid->first_part = part;
        staged += room;
    }
    /* Only now, since a slot cannot leave the list again. */
    pool->staging.count = staged;
    for (uint32_t i = 0, part = laid->first_part; part; i++, part = qn_part_of(pool, part)->next)
        qn_range_request(pool, waiting, part, room_for(quads->runs[i].count));
    return true;
}

static bool show(qn_labels *pool, uint32_t slot, const qn_quads *quads, qn_size box, qn_waiting_list *waiting,
                 qn_error *error) {
    qn_laid_text *laid = pool->records[slot].laid;
    if (parts_fit(pool, laid->first_part, quads))
        rewrite_parts(pool, laid->first_part, quads);
    else if (!stage_parts(pool, slot, quads, waiting, error))
        return false;
    laid->box = box;
    laid->overlaps = quads->overlaps;
    laid->on_pixels = quads->on_pixels;
    laid->translucent = is_translucent(qn_label_of(pool, slot));
    qn_update_placements(pool, slot);
    return true;
}

static bool show_layout(qn_labels *pool, uint32_t slot, qn_waiting_list *waiting, qn_error *error) {
    qn_laid_text *laid = pool->records[slot].laid;
    laid->of_figures = false;
    drop_sprites(pool, laid);
    qn_quad_options options = {pool->content_scale, is_translucent(qn_label_of(pool, slot))};
    const qn_text_metrics *metrics = qn_laid_measure(pool, slot, error);
    bool ready =
        metrics && (!laid->reveal_limit || qn_layout_reveal(pool->layout, laid->reveal_limit - 1, error));
    const qn_quads *quads = ready ? qn_layout_quads(pool->layout, &options, error) : NULL;
    return quads && hold_sprites(pool, laid, quads, error) &&
           show(pool, slot, quads, metrics->box, waiting, error);
}

static void make_figures(const qn_labels *pool, qn_label_look *look) {
    look->figures = qn_figures_create(pool->context, &look->style, pool->content_scale);
    const char *affixes[] = {look->format.prefix, look->format.group, look->format.point,
                             look->format.suffix};
    for (size_t i = 0; look->figures && i < QN_COUNT(affixes); i++)
        qn_figures_adopt(look->figures, affixes[i]);
}

static bool set_figures(qn_labels *pool, uint32_t slot, qn_figure_line *line) {
    const qn_label_traits *label = qn_label_of(pool, slot);
    qn_label_look *look = label->look;
    if (QN_UNLIKELY(!look->figures) && look->users >= CROWD && pool->layout &&
        qn_style_allows_figures(&look->style))
        make_figures(pool, look);
    if (!look->figures || pool->records[slot].laid->reveal_limit)
        return false;
    qn_content content = qn_content_of(pool, slot);
    return qn_figures_set(look->figures, pool->layout, content.text, content.length, is_translucent(label),
                          line);
}

/* From one line of figures to the next, only the instances and the width change. */
static bool overwrite_figures(qn_labels *pool, uint32_t slot, const qn_figure_line *line) {
    const qn_label_traits *label = qn_label_of(pool, slot);
    qn_laid_text *laid = pool->records[slot].laid;
    if (!laid->of_figures || laid->translucent != is_translucent(label))
        return false;
    for (uint32_t run = 0, part = laid->first_part; part; run++, part = qn_part_of(pool, part)->next) {
        const qn_record *record = &pool->records[part];
        if (record->room < line->count)
            return false;
        qn_figure_line_write(line, run, pool->instances + record->start, record->room);
    }
    pool->set.instances_revision++;
    bool moves = label->anchor.x != 0 && laid->box.width != line->box.width;
    laid->box = line->box;
    if (moves)
        qn_update_placements(pool, slot);
    return true;
}

static bool show_figures(qn_labels *pool, uint32_t slot, const qn_figure_line *line, qn_waiting_list *waiting,
                         qn_error *error) {
    if (QN_LIKELY(overwrite_figures(pool, slot, line)))
        return true;
    qn_laid_text *laid = pool->records[slot].laid;
    drop_sprites(pool, laid);
    const qn_quads *quads = qn_figures_quads(qn_label_of(pool, slot)->look->figures, line);
    return laid->of_figures = show(pool, slot, quads, line->box, waiting, error);
}

bool qn_laid_refresh(qn_labels *pool, uint32_t slot, qn_waiting_list *waiting, qn_error *error) {
    qn_figure_line line;
    bool shown = set_figures(pool, slot, &line) ? show_figures(pool, slot, &line, waiting, error)
                                                : show_layout(pool, slot, waiting, error);
    if (!shown)
        qn_laid_drop_parts(pool, slot);
    return shown;
}

void qn_laid_write_part(qn_labels *pool, uint32_t part) {
    const qn_record *record = &pool->records[part];
    memcpy(pool->instances + record->start, pool->staging.items + record->staged,
           record->room * sizeof(qn_instance));
}
