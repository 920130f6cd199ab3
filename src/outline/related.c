/* HarfBuzz's subsetter follows a font's rules from glyph to glyph. But before any rule applies, the shaper
 * rewrites the characters themselves: it decomposes, composes, mirrors and inserts. This follows those steps.
 */
#include "outline/related.h"

#include <hb-ot.h>

#include "base/compiler.h"
#include "outline/table.h"
#include "outline/unshaped.h"

enum {
    DOTTED_CIRCLE = 0x25CC,
    ELLIPSIS = 0x2026,
};

typedef struct range {
    hb_codepoint_t first, last;
} range;

/* Any character of `cause` may bring in those of `effect`. */
static const struct {
    range cause, effect;
} implications[] = {
    {{0xAD, 0xAD}, {'-', '-'}},           /* a soft hyphen, where a line breaks */
    {{0x2011, 0x2011}, {0x2010, 0x2010}}, /* the hyphen that does not break */
    {{0x2007, 0x2007}, {'0', '9'}},       /* spaces that are as wide as a digit, */
    {{0x2008, 0x2008}, {',', '.'}},       /* or as a full stop */
    {{0xE33, 0xE33}, {0xE32, 0xE32}},     /* Thai's SARA AM is drawn in two parts, */
    {{0xE33, 0xE33}, {0xE4D, 0xE4D}},     {{0xEB3, 0xEB3}, {0xEB2, 0xEB2}},     /* as is Lao's, */
    {{0xEB3, 0xEB3}, {0xECD, 0xECD}},     {{0x17BE, 0x17C5}, {0x17C1, 0x17C1}}, /* and Khmer's split vowels */
    {{0xE31, 0xE4E}, {0xF700, 0xF71A}}, /* Thai fonts with no rules keep shifted marks in private use */
    {{0xE31, 0xE4E}, {0xF884, 0xF89E}},
};

static const range jamo[] = {{0x1100, 0x11FF}, {0xA960, 0xA97F}, {0xD7B0, 0xD7FF}};
static const range syllables = {0xAC00, 0xD7A3};
static const range arabic = {0x600, 0x6FF};
static const range arabic_forms[] = {{0xFB50, 0xFDFF}, {0xFE70, 0xFEFC}};
static const range accents = {0x300, 0x36F}, voicing_marks = {0x3099, 0x309A};
static const range indic = {0x900, 0xDFF};

static bool within(hb_codepoint_t code, range codes) {
    return code >= codes.first && code <= codes.last;
}

static bool has_any(const hb_set_t *set, range codes) {
    hb_codepoint_t code = codes.first - 1;
    return hb_set_next(set, &code) && code <= codes.last;
}

static bool has_jamo(const hb_set_t *set) {
    return has_any(set, jamo[0]) || has_any(set, jamo[1]) || has_any(set, jamo[2]);
}

static bool is_mark(hb_codepoint_t code) {
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

static void add_parts(hb_set_t *codes, hb_codepoint_t code) {
    for (hb_codepoint_t mark; hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &code, &mark);) {
        hb_set_add(codes, code);
        if (mark) {
            hb_set_add(codes, mark);
            add_parts(codes, mark);
        }
    }
}

static bool has_parts(const hb_set_t *codes, hb_codepoint_t code) {
    hb_codepoint_t mark;
    while (hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &code, &mark) && mark &&
           hb_set_has(codes, mark))
        if (hb_set_has(codes, code))
            return true;
    return false;
}

static void add_composites(hb_font_t *font, hb_set_t *codes) {
    hb_set_t *candidates = hb_set_create();
    hb_face_collect_unicodes(hb_font_get_face(font), candidates);
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(candidates, &code);)
        if (has_parts(codes, code))
            hb_set_add(codes, code);
    hb_set_destroy(candidates);
}

/* A font with no rules for joining is joined through Unicode's presentation forms. */
static void add_arabic_forms(hb_font_t *font, hb_set_t *codes) {
    if (!has_any(codes, arabic) ||
        qn_has_feature(hb_font_get_face(font), HB_OT_TAG_GSUB, HB_TAG('f', 'i', 'n', 'a')))
        return;
    for (size_t i = 0; i < QN_COUNT(arabic_forms); i++)
        hb_set_add_range(codes, arabic_forms[i].first, arabic_forms[i].last);
}

/* A consonant's place in its syllable is found by asking the font how it joins with the virama. */
static void add_viramas(hb_set_t *codes) {
    for (hb_codepoint_t block = indic.first; block < indic.last; block += 0x80)
        if (has_any(codes, (range){block, block + 0x7F}))
            hb_set_add(codes, block + (block == 0xD80 ? 0x4A : 0x4D));
}

static bool has_glyph(hb_font_t *font, hb_codepoint_t code) {
    return hb_font_get_nominal_glyph(font, code, &(hb_codepoint_t){0});
}

/* The accents of Latin and kana have no shaper of their own, so it is enough that they keep their class. Nor
 * are they parted from their letters unless the text has loose marks. */
static bool needs_whole_tables(hb_font_t *font, const hb_set_t *codes, bool has_loose_marks) {
    hb_face_t *face = hb_font_get_face(font);
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID, glyph; hb_set_next(codes, &code);) {
        if (!(is_mark(code) || qn_is_joining_letter(code)) || !hb_font_get_nominal_glyph(font, code, &glyph))
            continue;
        bool is_accent = within(code, accents) || within(code, voicing_marks);
        if (!is_accent || (has_loose_marks && hb_ot_layout_has_glyph_classes(face) &&
                           !hb_ot_layout_get_glyph_class(face, glyph)))
            return true;
    }
    return false;
}

bool qn_add_related_characters(hb_font_t *font, hb_set_t *codes) {
    hb_set_t *given = hb_set_copy(codes);
    bool spells_hangul = has_jamo(given);
    bool combines = spells_hangul;
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(given, &code);) {
        combines |= is_mark(code);
        hb_set_add(codes, hb_unicode_mirroring(hb_unicode_funcs_get_default(), code));
        if (!within(code, syllables) || spells_hangul || !has_glyph(font, code))
            add_parts(codes, code);
    }
    if (combines)
        add_composites(font, codes);
    for (size_t i = 0; i < QN_COUNT(implications); i++)
        if (has_any(given, implications[i].cause))
            hb_set_add_range(codes, implications[i].effect.first, implications[i].effect.last);
    add_arabic_forms(font, codes);
    add_viramas(codes);
    /* These stand for what is invisible or absent, for the base of a stray mark, and for what was cut off. */
    hb_set_add(codes, ' ');
    hb_set_add(codes, DOTTED_CIRCLE);
    hb_set_add(codes, has_glyph(font, ELLIPSIS) ? ELLIPSIS : '.');
    hb_set_destroy(given);
    return needs_whole_tables(font, codes, combines);
}
