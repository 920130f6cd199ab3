#include "font/font.h"

#include <quoin/limits.h>

#include "base/context.h"
#include "base/error.h"
#include "base/memory.h"

void qn_font_init(qn_font *font, qn_context *context, qn_font_kind kind, void (*destroy)(qn_font *font)) {
    *font = (qn_font){kind, 1, qn_context_new_id(context), context, destroy, NULL};
}

qn_font *qn_font_retain(qn_font *font) {
    if (font)
        qn_refcount_raise(&font->references);
    return font;
}

void qn_font_release(qn_font *font) {
    if (!font || !qn_refcount_drop(&font->references))
        return;
    for (qn_font_cache *cache = font->caches, *next; cache; cache = next) {
        next = cache->next;
        cache->destroy(cache);
    }
    font->destroy(font);
}

static void destroy_chain(qn_font *font) {
    for (uint32_t i = 0; i < qn_font_member_count(font); i++)
        qn_font_release(qn_font_member(font, i));
    qn_free(font->context, font);
}

static bool count_members(qn_font *const *fonts, size_t count, size_t *total, qn_error *error) {
    *total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!fonts[i])
            return qn_fail(error, QN_ERROR_ARGUMENT, "font %zu of the chain is NULL", i);
        *total += qn_font_member_count(fonts[i]);
        if (*total > QN_MAX_CHAIN_FONTS)
            return qn_fail(error, QN_ERROR_LIMIT, "a chain holds at most %d fonts", QN_MAX_CHAIN_FONTS);
    }
    return count || qn_fail(error, QN_ERROR_ARGUMENT, "a chain needs at least one font");
}

qn_font *qn_font_chain(qn_context *context, qn_font *const *fonts, size_t count, qn_error *error) {
    if (!qn_given(context, error))
        return NULL;
    size_t total;
    if (!count_members(fonts, count, &total, error))
        return NULL;
    if (count == 1)
        return qn_font_retain(fonts[0]);
    qn_chain_font *chain = qn_alloc_zeroed(context, 1, sizeof *chain + total * sizeof(qn_font *), error);
    if (!chain)
        return NULL;
    qn_font_init(&chain->font, context, QN_FONT_CHAIN, destroy_chain);
    for (size_t i = 0; i < count; i++)
        for (uint32_t member = 0; member < qn_font_member_count(fonts[i]); member++)
            chain->members[chain->count++] = qn_font_retain(qn_font_member(fonts[i], member));
    return &chain->font;
}
