#include "outline/lookups.h"

#include <hb-ot.h>

#include "base/error.h"
#include "base/memory.h"
#include "outline/table.h"

enum {
    SKIPS_BASES = 2, /* of a lookup's flags */
    SKIPS_LIGATURES = 4,
    /* Past these a font is simply shaped whole: its tables are damaged, or its pairs too many to keep. */
    MOST_STEPS = 1 << 22,
    MOST_LOOKUPS = 2048,
    MOST_KERNED = 8192,
    KEPT_ANSWERS = 256,
};

/* What a lookup does, whichever table it is in. */
typedef enum action {
    ACTS_ALONE, /* moves one glyph, whatever is beside it */
    REPLACES,   /* one glyph, whatever is beside it */
    LIGATES,
    MATCHES,
    MATCHES_CHAIN,
    KERNS,
    ATTACHES_MARK,
    UNPREDICTABLE, /* reverse chains and cursive joins */
    ALTERNATES,    /* perhaps at random, by a count that runs through the text */
    EXTENDS,
} action;

static const uint8_t substitutions[] = {ACTS_ALONE, REPLACES,      REPLACES, ALTERNATES,   LIGATES,
                                        MATCHES,    MATCHES_CHAIN, EXTENDS,  UNPREDICTABLE};
static const uint8_t positionings[] = {ACTS_ALONE,    ACTS_ALONE,    KERNS,   UNPREDICTABLE, ATTACHES_MARK,
                                       ATTACHES_MARK, ATTACHES_MARK, MATCHES, MATCHES_CHAIN, EXTENDS};

typedef struct lookup {
    unsigned number;
    uint8_t skips_letters;      /* it matches across base glyphs or ligatures */
    hb_set_t *replaced;         /* whatever is beside them */
    hb_set_t *ligatures;        /* that it makes */
    hb_set_t *leading, *behind; /* the glyphs that it may match before another, and after another */
} lookup;

struct qn_lookup_index {
    qn_plan_key key;
    hb_face_t *face;
    QN_ARRAY(lookup) lookups;
    hb_set_t *marks, *kerned, *complex;
    hb_set_t *involved;     /* every glyph that a lookup may touch: few hanzi are */
    bool kerned_before_any; /* some glyph is kerned with whatever follows it */
    /* For words: */
    hb_set_t *kerned_first;
    hb_set_t *reaching; /* placed by a rule that matches any glyph somewhere: checked after shaping */
    bool any_reaching;
    bool any_leads, any_follows; /* a substitution matches any glyph before another, or after another */
    uint8_t skipped;             /* the SKIPS_ flags of every lookup that matches a sequence */
    bool positioning;            /* GPOS is being read */
    bool gave_up;
    size_t steps;
    hb_set_t *called; /* the lookups that wait to be read */
    hb_set_t *forms;  /* scratch */
    hb_set_t *firsts; /* the first inputs of a subtable's rules, of which an emoji font has thousands */
    struct {
        hb_codepoint_t glyph_plus_one;
        qn_shape_ties ties;
    } answers[KEPT_ANSWERS];
};

static bool spend(qn_lookup_index *index, size_t steps) {
    index->steps += steps + 1;
    index->gave_up |= index->steps > MOST_STEPS;
    return !index->gave_up;
}

static qn_table item(qn_table table, size_t list, size_t number) {
    return qn_table_follow(table, list + 2 + 2 * number);
}

static void add_coverage(qn_lookup_index *index, qn_table coverage, hb_set_t *set) {
    bool ranges = qn_table_u16(coverage, 0) == 2;
    for (size_t i = 0; i < qn_table_u16(coverage, 2) && spend(index, 0); i++) {
        size_t at = 4 + i * (ranges ? 6 : 2);
        hb_set_add_range(set, qn_table_u16(coverage, at), qn_table_u16(coverage, ranges ? at + 2 : at));
    }
}

static void add_class(qn_lookup_index *index, qn_table classes, uint32_t wanted, hb_set_t *set) {
    bool ranges = qn_table_u16(classes, 0) == 2;
    for (size_t i = 0; i < qn_table_u16(classes, ranges ? 2 : 4) && spend(index, 0); i++) {
        if (ranges && qn_table_u16(classes, 8 + 6 * i) == wanted)
            hb_set_add_range(set, qn_table_u16(classes, 4 + 6 * i), qn_table_u16(classes, 6 + 6 * i));
        if (!ranges && qn_table_u16(classes, 6 + 2 * i) == wanted)
            hb_set_add(set, qn_table_u16(classes, 2) + (uint32_t)i);
    }
}

/* ---- One rule: a sequence of glyphs to match ---- */

enum {
    BEFORE,
    INPUT,
    AFTER,
    PARTS
};
enum {
    OF_GLYPHS = 1,
    OF_CLASSES,
    OF_COVERAGES
}; /* as the formats of subtables are numbered */

typedef struct rule {
    qn_table subtable;
    uint32_t format;
    qn_table values[PARTS]; /* the places beside the first input, outward from it */
    size_t counts[PARTS];
    qn_table classes[PARTS];
} rule;

/* Leaves the glyphs of a place in the scratch set. False for class 0, which is every glyph not listed. */
static bool list_place(qn_lookup_index *index, const rule *match, int part, size_t number) {
    hb_set_clear(index->forms);
    uint32_t value = qn_table_u16(match->values[part], 2 * number);
    if (match->format == OF_GLYPHS)
        hb_set_add(index->forms, value);
    else if (match->format == OF_COVERAGES)
        add_coverage(index, qn_table_from(match->subtable, value), index->forms);
    else if (value)
        add_class(index, match->classes[part], value, index->forms);
    return match->format != OF_CLASSES || value;
}

/* The same for a place counted in the text's order, the first input among them. */
static const hb_set_t *place_in_order(qn_lookup_index *index, const rule *match, size_t place) {
    size_t before = match->counts[BEFORE];
    if (place == before)
        return index->firsts;
    bool listed = place < before ? list_place(index, match, BEFORE, before - 1 - place)
                  : place <= before + match->counts[INPUT]
                      ? list_place(index, match, INPUT, place - before - 1)
                      : list_place(index, match, AFTER, place - before - 1 - match->counts[INPUT]);
    return listed ? index->forms : NULL;
}

static bool matches_any_glyph(const rule *match) {
    for (int part = 0; match->format == OF_CLASSES && part < PARTS; part++)
        for (size_t i = 0; i < match->counts[part]; i++)
            if (!qn_table_u16(match->values[part], 2 * i))
                return true;
    return false;
}

/* A glyph leads only if the next place can hold the first glyph of a cluster, which a mark is not. */
static void add_word_rule(qn_lookup_index *index, const rule *match, lookup *found) {
    size_t count = match->counts[BEFORE] + 1 + match->counts[INPUT] + match->counts[AFTER];
    if (!spend(index, count))
        return;
    if (index->positioning && (found->skips_letters & SKIPS_BASES || matches_any_glyph(match))) {
        hb_set_union(index->reaching, index->firsts);
        index->any_reaching = true;
        return;
    }
    index->skipped |= found->skips_letters;
    bool leads = false;
    for (size_t place = count; place--;) {
        const hb_set_t *glyphs = place_in_order(index, match, place);
        index->any_leads |= !glyphs && leads;
        index->any_follows |= !glyphs && place > 0;
        if (glyphs && leads)
            hb_set_union(found->leading, glyphs);
        if (glyphs && (place > 0 || count == 1))
            hb_set_union(found->behind, glyphs);
        leads = !glyphs || (index->key.reorders && !index->positioning) ||
                !hb_set_is_subset(glyphs, index->marks);
    }
}

/* False if the rule can be left out because it needs a mark: a run with one is complex anyway. */
static bool add_rule(qn_lookup_index *index, const rule *match, lookup *found) {
    if (index->key.for_words) {
        add_word_rule(index, match, found);
        return true;
    }
    bool bounded = !found->skips_letters;
    for (int part = 0; part < PARTS; part++) {
        for (size_t i = 0; i < match->counts[part] && spend(index, 0); i++) {
            if (!list_place(index, match, part, i))
                bounded = false;
            else if (hb_set_is_subset(index->forms, index->marks))
                return false;
        }
    }
    if (hb_set_is_subset(index->firsts, index->marks))
        return false;
    if (!bounded) {
        hb_set_union(index->complex, index->firsts);
        return false;
    }
    if (match->counts[BEFORE])
        hb_set_union(found->behind, index->firsts);
    if (match->counts[INPUT] || match->counts[AFTER])
        hb_set_union(found->leading, index->firsts);
    for (int part = 0; part < PARTS; part++) {
        for (size_t i = 0; i < match->counts[part] && spend(index, 0); i++) {
            list_place(index, match, part, i);
            bool outermost = i + 1 == match->counts[part] && (part != INPUT || !match->counts[AFTER]);
            if (part == BEFORE || !outermost)
                hb_set_union(found->leading, index->forms);
            if (part != BEFORE || !outermost)
                hb_set_union(found->behind, index->forms);
        }
    }
    return true;
}

/* `record` is a rule in context, and `match` has all but its places. */
static void read_rule(qn_lookup_index *index, qn_table record, bool chained, rule match, lookup *found) {
    size_t at = chained ? 0 : 2;
    for (int part = chained ? BEFORE : INPUT; part <= (chained ? AFTER : INPUT); part++) {
        size_t count = qn_table_u16(record, chained ? at : 0);
        at += 2;
        if (part == INPUT && count) {
            count--;
            if (match.format == OF_COVERAGES) {
                add_coverage(index, qn_table_from(match.subtable, qn_table_u16(record, at)), index->firsts);
                at += 2;
            }
        }
        match.values[part] = qn_table_from(record, at);
        match.counts[part] = count;
        at += 2 * count;
    }
    if (!add_rule(index, &match, found))
        return;
    size_t calls = qn_table_u16(record, chained ? at : 2);
    for (size_t i = 0; i < calls && spend(index, 0); i++)
        hb_set_add(index->called, qn_table_u16(record, at + (chained ? 4 : 2) + 4 * i));
}

static void read_ligature(qn_lookup_index *index, qn_table record, rule match, lookup *found) {
    match.values[INPUT] = qn_table_from(record, 4);
    match.counts[INPUT] = QN_MAX(qn_table_u16(record, 2), 1) - 1;
    if (!add_rule(index, &match, found))
        return;
    hb_set_add(found->ligatures, qn_table_u16(record, 0));
    /* A ligature of one glyph replaces it with no neighbour, which the sets of this lookup cannot say. */
    if (!match.counts[INPUT])
        hb_set_union(index->complex, index->firsts);
}

/* ---- One subtable ---- */

/* The rules of one set start only at the glyphs of its class. */
static void list_firsts_of_class(qn_lookup_index *index, const rule *match, uint32_t wanted) {
    hb_set_clear(index->firsts);
    if (wanted)
        add_class(index, match->classes[INPUT], wanted, index->firsts);
    else
        add_coverage(index, qn_table_follow(match->subtable, 2), index->firsts);
}

static void read_rules(qn_lookup_index *index, qn_table subtable, action does, lookup *found) {
    bool chained = does == MATCHES_CHAIN;
    rule match = {subtable, .format = qn_table_u16(subtable, 0)};
    hb_set_clear(index->firsts);
    if (match.format == OF_COVERAGES) {
        read_rule(index, qn_table_from(subtable, 2), chained, match, found);
        return;
    }
    add_coverage(index, qn_table_follow(subtable, 2), index->firsts);
    for (size_t part = 0; match.format == OF_CLASSES && part < PARTS; part++)
        match.classes[part] = qn_table_follow(subtable, chained ? 4 + 2 * part : 4);
    size_t sets = match.format == OF_GLYPHS ? 4 : chained ? 10 : 6;
    for (size_t i = 0; i < qn_table_u16(subtable, sets) && spend(index, 0); i++) {
        qn_table set = item(subtable, sets, i);
        if (index->key.for_words && match.format == OF_CLASSES && qn_table_u16(set, 0))
            list_firsts_of_class(index, &match, (uint32_t)i);
        for (size_t j = 0; j < qn_table_u16(set, 0) && spend(index, 0); j++) {
            if (does == LIGATES)
                read_ligature(index, item(set, 0, j), match, found);
            else
                read_rule(index, item(set, 0, j), chained, match, found);
        }
    }
}

/* False if it also moves the second glyph, which then cannot start the next pair. */
static bool read_pairs(qn_lookup_index *index, qn_table subtable) {
    size_t fields = (size_t)__builtin_popcount(qn_table_u16(subtable, 4));
    size_t rows = qn_table_u16(subtable, 0) == 2 ? qn_table_u16(subtable, 12) : 0;
    for (size_t row = 0; row < rows && spend(index, fields); row++)
        for (size_t field = 0; field < fields; field++)
            if (qn_table_u16(subtable, 16 + 2 * (row * qn_table_u16(subtable, 14) * fields + field)))
                index->kerned_before_any = true;
    return qn_table_u16(subtable, 6) == 0;
}

/* Kerning, attachments and whatever else matches two glyphs or more with no list of rules. */
static void read_for_words(qn_lookup_index *index, qn_table subtable, action does, lookup *found) {
    qn_table coverage = qn_table_follow(subtable, 2);
    index->gave_up |= does == ALTERNATES;
    if (does == KERNS) {
        read_pairs(index, subtable);
        add_coverage(index, coverage, index->kerned_first);
    }
    if (does != ATTACHES_MARK) {
        index->skipped |= found->skips_letters;
        return;
    }
    hb_set_clear(index->forms);
    add_coverage(index, coverage, index->forms);
    hb_set_union(found->behind, index->forms);
    if (!hb_set_is_subset(index->forms, index->marks))
        add_coverage(index, qn_table_follow(subtable, 4), found->leading);
}

static void read_subtable(qn_lookup_index *index, qn_table subtable, action does, lookup *found) {
    qn_table coverage = qn_table_follow(subtable, 2);
    if (does == LIGATES || does == MATCHES || does == MATCHES_CHAIN)
        read_rules(index, subtable, does, found);
    else if (does == REPLACES)
        add_coverage(index, coverage, found->replaced);
    else if (does == ACTS_ALONE)
        add_coverage(index, coverage, index->involved);
    else if (index->key.for_words)
        read_for_words(index, subtable, does, found);
    else if (does != KERNS || !read_pairs(index, subtable) || found->skips_letters)
        add_coverage(index, coverage, index->complex);
}

/* ---- One lookup ---- */

static action action_of(hb_tag_t tag, uint32_t type) {
    if (tag == HB_OT_TAG_GSUB)
        return type < QN_COUNT(substitutions) ? substitutions[type] : ACTS_ALONE;
    return type < QN_COUNT(positionings) ? positionings[type] : ACTS_ALONE;
}

static void read_lookup(qn_lookup_index *index, hb_tag_t tag, qn_table table, lookup *found) {
    action does = ACTS_ALONE;
    found->skips_letters = qn_table_u16(table, 2) & (SKIPS_BASES | SKIPS_LIGATURES);
    for (size_t i = 0; i < qn_table_u16(table, 4) && spend(index, 0); i++) {
        qn_table subtable = item(table, 4, i);
        does = action_of(tag, qn_table_u16(table, 0));
        if (does == EXTENDS) {
            does = action_of(tag, qn_table_u16(subtable, 2));
            subtable = qn_table_from(subtable, qn_table_u32(subtable, 4));
        }
        read_subtable(index, subtable, does, found);
    }
    if (does == KERNS && !index->gave_up)
        hb_ot_layout_lookup_collect_glyphs(index->face, tag, found->number, NULL, index->kerned, NULL, NULL);
    if (does == UNPREDICTABLE && index->key.for_words && !index->gave_up)
        hb_ot_layout_lookup_collect_glyphs(index->face, tag, found->number, index->complex, index->complex,
                                           index->complex, index->complex);
    hb_set_t *sets[] = {index->kerned_first, index->reaching, found->replaced, found->ligatures,
                        found->leading,      found->behind,   index->forms,    index->firsts,
                        index->called,       index->kerned,   index->complex};
    for (size_t i = 0; i < QN_COUNT(sets); i++)
        index->gave_up |= !hb_set_allocation_successful(sets[i]);
}

/* ---- Whole tables ---- */

/* A lookup that a rule calls counts as one that applies everywhere. */
static bool read_lookups(qn_context *context, qn_lookup_index *index, hb_shape_plan_t *plan, hb_tag_t tag,
                         qn_error *error) {
    hb_blob_t *blob = hb_face_reference_table(index->face, tag);
    qn_table list = qn_table_follow(qn_blob_table(blob), 8);
    hb_set_t *done = hb_set_create();
    index->positioning = tag == HB_OT_TAG_GPOS;
    hb_ot_shape_plan_collect_lookups(plan, tag, index->called);
    bool fine = true;
    while (!index->gave_up && !hb_set_is_empty(index->called) &&
           (fine = qn_array_reserve(context, &index->lookups, index->lookups.count + 1, error))) {
        lookup *found = &index->lookups.items[index->lookups.count++];
        *found = (lookup){hb_set_get_min(index->called),
                          0,
                          hb_set_create(),
                          hb_set_create(),
                          hb_set_create(),
                          hb_set_create()};
        read_lookup(index, tag, item(list, 0, found->number), found);
        hb_set_add(done, found->number);
        hb_set_subtract(index->called, done);
        index->gave_up |= index->lookups.count > MOST_LOOKUPS;
    }
    hb_set_destroy(done);
    hb_blob_destroy(blob);
    return fine;
}

/* Only Microsoft's plain lists of horizontal pairs are sure to act on two glyphs alone. */
static void read_kern(qn_lookup_index *index) {
    hb_blob_t *blob = hb_face_reference_table(index->face, HB_TAG('k', 'e', 'r', 'n'));
    qn_table kern = qn_blob_table(blob);
    index->gave_up |= qn_table_u16(kern, 0) != 0;
    qn_table subtable = qn_table_from(kern, 4);
    for (size_t i = 0; i < qn_table_u16(kern, 2) && spend(index, qn_table_u16(subtable, 6)); i++) {
        index->gave_up |= qn_table_u16(subtable, 4) != 1;
        for (size_t glyph = 0; glyph < 2 * (size_t)qn_table_u16(subtable, 6); glyph++)
            hb_set_add(index->kerned, qn_table_u16(subtable, 14 + glyph / 2 * 6 + glyph % 2 * 2));
        subtable = qn_table_from(subtable, qn_table_u16(subtable, 2));
    }
    hb_set_union(index->kerned_first, index->kerned);
    hb_blob_destroy(blob);
}

static void gather_involved(qn_lookup_index *index) {
    hb_set_union(index->involved, index->marks);
    hb_set_union(index->involved, index->kerned);
    hb_set_union(index->involved, index->complex);
    for (size_t i = 0; i < index->lookups.count; i++) {
        hb_set_union(index->involved, index->lookups.items[i].replaced);
        hb_set_union(index->involved, index->lookups.items[i].leading);
        hb_set_union(index->involved, index->lookups.items[i].behind);
    }
    index->gave_up |= !hb_set_allocation_successful(index->involved);
}

static bool read_font(qn_context *context, qn_lookup_index *index, hb_font_t *font, qn_error *error) {
    static const hb_tag_t other_engines[] = {HB_TAG('m', 'o', 'r', 'x'), HB_TAG('m', 'o', 'r', 't'),
                                             HB_TAG('k', 'e', 'r', 'x'), HB_TAG('t', 'r', 'a', 'k'),
                                             HB_TAG('S', 'i', 'l', 'f')};
    for (size_t i = 0; i < QN_COUNT(other_engines); i++)
        if (qn_has_table(index->face, other_engines[i])) {
            index->gave_up = true;
            return true;
        }
    read_kern(index);
    unsigned axis_count;
    const int *axes = hb_font_get_var_coords_normalized(font, &axis_count);
    const qn_plan_key *key = &index->key;
    hb_shape_plan_t *plan =
        hb_shape_plan_create2(index->face, &key->properties, key->features, key->feature_count, axes,
                              axis_count, (const char *[]){"ot", NULL});
    index->gave_up |= plan == hb_shape_plan_get_empty();
    bool fine = read_lookups(context, index, plan, HB_OT_TAG_GSUB, error) &&
                read_lookups(context, index, plan, HB_OT_TAG_GPOS, error);
    hb_shape_plan_destroy(plan);
    gather_involved(index);
    index->gave_up |=
        hb_set_get_population(index->kerned) > MOST_KERNED || !hb_set_allocation_successful(index->kerned);
    return fine;
}

qn_lookup_index *qn_lookup_index_create(qn_context *context, hb_font_t *font, const qn_plan_key *key,
                                        qn_error *error) {
    qn_lookup_index *index = qn_new(context, qn_lookup_index, error);
    if (!index)
        return NULL;
    index->key = *key;
    index->face = hb_font_get_face(font);
    index->kerned_first = hb_set_create();
    index->reaching = hb_set_create();
    index->kerned = hb_set_create();
    index->complex = hb_set_create();
    index->forms = hb_set_create();
    index->firsts = hb_set_create();
    index->called = hb_set_create();
    index->marks = hb_set_create();
    index->involved = hb_set_create();
    hb_ot_layout_get_glyphs_in_class(index->face, HB_OT_LAYOUT_GLYPH_CLASS_MARK, index->marks);
    if (read_font(context, index, font, error))
        return index;
    qn_lookup_index_destroy(context, index);
    return NULL;
}

void qn_lookup_index_destroy(qn_context *context, qn_lookup_index *index) {
    for (size_t i = 0; i < index->lookups.count; i++) {
        hb_set_destroy(index->lookups.items[i].replaced);
        hb_set_destroy(index->lookups.items[i].ligatures);
        hb_set_destroy(index->lookups.items[i].leading);
        hb_set_destroy(index->lookups.items[i].behind);
    }
    qn_array_free(context, &index->lookups);
    hb_set_destroy(index->kerned_first);
    hb_set_destroy(index->reaching);
    hb_set_destroy(index->kerned);
    hb_set_destroy(index->complex);
    hb_set_destroy(index->forms);
    hb_set_destroy(index->firsts);
    hb_set_destroy(index->called);
    hb_set_destroy(index->marks);
    hb_set_destroy(index->involved);
    qn_free(context, index);
}

bool qn_lookup_index_has_key(const qn_lookup_index *index, const qn_plan_key *key) {
    return hb_segment_properties_equal(&index->key.properties, &key->properties) &&
           index->key.features == key->features && index->key.feature_count == key->feature_count;
}

/* ---- One glyph ---- */

static bool holds_a_form(const qn_lookup_index *index, const hb_set_t *set) {
    if (hb_set_is_empty(set))
        return false;
    for (hb_codepoint_t form = HB_SET_VALUE_INVALID; hb_set_next(index->forms, &form);)
        if (hb_set_has(set, form))
            return true;
    return false;
}

/* Every glyph that this one may become, alone or with others. */
static void find_forms(qn_lookup_index *index, hb_codepoint_t glyph) {
    hb_set_clear(index->forms);
    hb_set_add(index->forms, glyph);
    for (unsigned known = 0; known < hb_set_get_population(index->forms);) {
        known = hb_set_get_population(index->forms);
        for (size_t i = 0; i < index->lookups.count; i++) {
            const lookup *step = &index->lookups.items[i];
            if (holds_a_form(index, step->replaced))
                hb_ot_layout_lookup_substitute_closure(index->face, step->number, index->forms);
            else if (!hb_set_is_empty(step->ligatures) &&
                     (holds_a_form(index, step->leading) || holds_a_form(index, step->behind)))
                hb_set_union(index->forms, step->ligatures);
        }
    }
}

static qn_shape_ties examine(qn_lookup_index *index, hb_codepoint_t glyph) {
    if (index->gave_up)
        return (qn_shape_ties){.complex = true};
    if (!hb_set_has(index->involved, glyph))
        return (qn_shape_ties){.ends_pair = index->kerned_before_any, .untouched = true};
    find_forms(index, glyph);
    qn_shape_ties ties = {
        .starts_pair = holds_a_form(index, index->kerned),
        .complex = holds_a_form(index, index->complex) || holds_a_form(index, index->marks) ||
                   !hb_set_allocation_successful(index->forms),
    };
    ties.ends_pair = ties.starts_pair || index->kerned_before_any;
    for (size_t i = 0; i < index->lookups.count; i++) {
        ties.leads |= (uint64_t)holds_a_form(index, index->lookups.items[i].leading) << i % 64;
        ties.follows |= (uint64_t)holds_a_form(index, index->lookups.items[i].behind) << i % 64;
    }
    return ties;
}

qn_shape_ties qn_lookup_index_ties(qn_lookup_index *index, hb_codepoint_t glyph) {
    size_t slot = glyph % KEPT_ANSWERS;
    if (index->answers[slot].glyph_plus_one != glyph + 1) {
        index->answers[slot].glyph_plus_one = glyph + 1;
        index->answers[slot].ties = examine(index, glyph);
    }
    return index->answers[slot].ties;
}

qn_shape_ties qn_lookup_index_word_ties(qn_lookup_index *index, hb_codepoint_t glyph, bool any_cluster) {
    if (index->gave_up || index->any_leads)
        return (qn_shape_ties){0};
    find_forms(index, glyph);
    bool leads = holds_a_form(index, index->kerned_first) || holds_a_form(index, index->complex) ||
                 !hb_set_allocation_successful(index->forms);
    bool follows = index->any_follows || index->kerned_before_any || holds_a_form(index, index->kerned);
    for (size_t i = 0; i < index->lookups.count; i++) {
        leads = leads || holds_a_form(index, index->lookups.items[i].leading);
        follows = follows || holds_a_form(index, index->lookups.items[i].behind);
    }
    /* A rule sees past the glyphs that its lookup skips. */
    leads |= any_cluster ? index->skipped != 0 : holds_a_form(index, index->marks);
    for (hb_codepoint_t form = HB_SET_VALUE_INVALID; index->skipped && hb_set_next(index->forms, &form);) {
        hb_ot_layout_glyph_class_t kind = hb_ot_layout_get_glyph_class(index->face, form);
        leads |= kind == HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE ||
                 (index->skipped & SKIPS_BASES && (kind == HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH ||
                                                   !hb_ot_layout_has_glyph_classes(index->face)));
    }
    return (qn_shape_ties){.ends_word = !leads, .starts_word = !follows};
}

bool qn_lookup_index_reaches_out(const qn_lookup_index *index, hb_codepoint_t glyph, bool starts_word) {
    return (index->any_reaching && hb_set_has(index->reaching, glyph)) ||
           (starts_word && hb_set_has(index->marks, glyph));
}
