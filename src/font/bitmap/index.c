#include "font/bitmap/index.h"

#include <string.h>

#include "base/context.h"
#include "base/error.h"
#include "base/utf8.h"

typedef struct code_index {
    qn_context *context;
    QN_ARRAY(uint16_t) directory;
    QN_ARRAY(qn_code_block) blocks;
} code_index;

/* The block of `code`, made empty if it is new. */
static qn_code_block *find_block(code_index *index, uint32_t code, qn_error *error) {
    uint32_t entry = code / QN_BLOCK_CODES;
    while (index->directory.count <= entry)
        if (!qn_array_push(index->context, &index->directory, QN_NO_BLOCK, error))
            return NULL;
    if (index->directory.items[entry] == QN_NO_BLOCK) {
        if (!qn_array_reserve(index->context, &index->blocks, index->blocks.count + 1, error))
            return NULL;
        memset(&index->blocks.items[index->blocks.count], QN_NO_RANK, sizeof(qn_code_block));
        index->directory.items[entry] = (uint16_t)index->blocks.count++;
    }
    return &index->blocks.items[index->directory.items[entry]];
}

/* Indexes the leading codes that ascend, which in most fonts is all, and sets `*done` to their number. */
static bool index_ascending(code_index *index, const uint32_t *codes, size_t count, size_t *done,
                            qn_error *error) {
    size_t i = 0;
    for (uint32_t least = 0; i < count && codes[i] >= least && codes[i] <= QN_LAST_CODE;) {
        qn_code_block *block = find_block(index, codes[i], error);
        if (!block)
            return false;
        block->first = (uint32_t)i;
        uint32_t last = codes[i] | (QN_BLOCK_CODES - 1), code;
        for (uint8_t rank = 0; i < count && (code = codes[i]) >= least && code <= last; i++) {
            block->ranks[code % QN_BLOCK_CODES] = rank++;
            least = code + 1;
        }
    }
    *done = i;
    return true;
}

/* Marks the other codes, then numbers all afresh. Sets `*total` to how many are distinct. */
static bool index_remaining(code_index *index, const uint32_t *codes, size_t count, uint32_t *total,
                            qn_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (codes[i] > QN_LAST_CODE)
            continue;
        qn_code_block *block = find_block(index, codes[i], error);
        if (!block)
            return false;
        block->ranks[codes[i] % QN_BLOCK_CODES] = 0;
    }
    *total = 0;
    for (size_t entry = 0; entry < index->directory.count; entry++) {
        if (index->directory.items[entry] == QN_NO_BLOCK)
            continue;
        qn_code_block *block = &index->blocks.items[index->directory.items[entry]];
        uint8_t rank = 0;
        for (int i = 0; i < QN_BLOCK_CODES; i++) {
            bool present = block->ranks[i] != QN_NO_RANK;
            block->ranks[i] = present ? rank : QN_NO_RANK;
            rank += present;
        }
        block->first = *total;
        *total += rank;
    }
    return true;
}

static bool scatter_glyphs(qn_bitmap_font *font, const qn_font_builder *builder, qn_error *error) {
    qn_glyph_record *sorted = qn_alloc(builder->context, font->glyph_count + 1, sizeof *sorted, error);
    if (!sorted)
        return false;
    font->glyphs = sorted;
    const uint32_t *stray = NULL;
    for (size_t i = 0; i < builder->codes.count; i++) {
        const uint32_t *code = &builder->codes.items[i];
        const qn_glyph_record *place = qn_bitmap_glyph(font, *code);
        if (*code == QN_FALLBACK_CODE)
            place = font->fallback = sorted + font->glyph_count;
        if (place)
            sorted[place - sorted] = builder->glyphs.items[i];
        else
            stray = code;
    }
    font->glyph_count += font->fallback != NULL;
    if (stray) {
        qn_error warning;
        qn_fail(&warning, QN_ERROR_FORMAT, "glyphs whose id is no character, such as %d, are left out",
                (int)*stray);
        qn_error_blame(&warning, builder->source);
        qn_context_warn(builder->context, &warning);
    }
    return true;
}

bool qn_index_glyphs(qn_bitmap_font *font, qn_font_builder *builder, qn_error *error) {
    code_index index = {.context = builder->context};
    const uint32_t *codes = builder->codes.items;
    size_t count = builder->codes.count, ascending = 0;
    bool indexed = index_ascending(&index, codes, count, &ascending, error);
    if (indexed && ascending < count)
        indexed = index_remaining(&index, codes + ascending, count - ascending, &font->glyph_count, error);
    font->directory = index.directory.items;
    font->directory_count = (uint32_t)index.directory.count;
    font->blocks = index.blocks.items;
    font->block_count = (uint32_t)index.blocks.count;
    if (!indexed || ascending < count)
        return indexed && scatter_glyphs(font, builder, error);
    font->glyphs = builder->glyphs.items;
    font->glyph_count = (uint32_t)count;
    builder->glyphs.items = NULL;
    return true;
}

/* While the table fills, a pair that cancels earlier ones holds its slot with this amount. */
#define CANCELLED INT32_MIN

/* False if some pair finds no slot near enough to its home. */
static bool fill_slots(qn_bitmap_font *font, qn_pair_record *slots, const qn_pair_record *pairs,
                       size_t count) {
    memset(slots, 0, font->slot_count * sizeof *slots);
    const uint32_t mask = font->slot_count - 1, seed = font->pair_seed;
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        qn_pair_record pair = pairs[i];
        uint32_t home = qn_pair_hash(pair.first, pair.second, seed), probe = 0;
        qn_pair_record *slot = &slots[home & mask];
        while (slot->amount && (slot->first != pair.first || slot->second != pair.second)) {
            if (++probe == QN_MAX_PAIR_PROBES)
                return false;
            slot = &slots[(home + probe) & mask];
        }
        distinct += !slot->amount && pair.amount;
        *slot = (qn_pair_record){pair.first, pair.second, pair.amount ? pair.amount : CANCELLED};
    }
    font->pair_count = distinct;
    return true;
}

/* Tries seeds until no pair lies too far from home. With half the slots free, the first nearly always does.
 */
static bool hash_pairs(qn_bitmap_font *font, const qn_pair_record *pairs, size_t count, qn_error *error) {
    qn_free(font->font.context, (void *)font->pair_slots);
    font->pair_slots = NULL;
    font->slot_count = font->pair_count = 0;
    if (!count)
        return true;
    for (font->slot_count = 2; font->slot_count < count * 2;)
        font->slot_count *= 2;
    qn_pair_record *slots = qn_alloc(font->font.context, font->slot_count, sizeof *slots, error);
    font->pair_slots = slots;
    if (!slots)
        return false;
    for (uint32_t attempt = 0; attempt < 16; attempt++) {
        font->pair_seed = attempt * 0x9E3779B9U;
        if (fill_slots(font, slots, pairs, count))
            return true;
    }
    return qn_fail(error, QN_ERROR_LIMIT, "the kerning pairs collide under every hash that was tried");
}

QN_ALWAYS_INLINE void flag_glyph(const qn_bitmap_font *font, uint32_t code, uint8_t flag) {
    qn_glyph_record *glyph = (qn_glyph_record *)qn_bitmap_glyph(font, code);
    if (glyph)
        glyph->flags |= flag;
}

bool qn_index_pairs(qn_bitmap_font *font, qn_font_builder *builder, qn_error *error) {
    qn_pair_record *pairs = builder->pairs.items;
    size_t count = builder->pairs.count;
    if (!hash_pairs(font, pairs, count, error))
        return false;
    /* Some were repeats or zeros, which are easiest to leave out by starting again. */
    if (font->pair_count < count) {
        count = 0;
        for (uint32_t i = 0; i < font->slot_count; i++)
            if (font->pair_slots[i].amount && font->pair_slots[i].amount != CANCELLED)
                pairs[count++] = font->pair_slots[i];
        if (!hash_pairs(font, pairs, count, error))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!i || pairs[i].first != pairs[i - 1].first)
            flag_glyph(font, pairs[i].first, QN_GLYPH_STARTS_PAIR);
        flag_glyph(font, pairs[i].second, QN_GLYPH_ENDS_PAIR);
    }
    return true;
}
