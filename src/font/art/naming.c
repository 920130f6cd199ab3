#include "font/art/naming.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/map.h"
#include "base/utf8.h"
#include "font/art/pieces.h"
#include "font/art/spelling.h"

typedef struct picture {
    const char *name;
    size_t index;
    bool mapped;
    uint32_t spelled; /* the character that its name spells, or 0 */
} picture;

typedef struct selection {
    qn_chooser *chooser;
    const qn_art_naming *naming;
    const char *prefix, *noun;
    qn_error *error;
    QN_ARRAY(picture) taken;
    qn_map by_name;
} selection;

static bool choose(selection *state, const picture *chosen, uint32_t code) {
    qn_chooser *chooser = state->chooser;
    return qn_array_push(chooser->context, &chooser->choices, ((qn_choice){chosen->index, code}),
                         state->error);
}

/* Orders names as text, but compares runs of digits by their values. */
static int in_natural_order(const void *first, const void *second) {
    const char *a = ((const picture *)first)->name, *b = ((const picture *)second)->name;
    while (*a && *b) {
        size_t a_length = 1, b_length = 1;
        if (qn_is_digit(*a) && qn_is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            a_length = strspn(a, "0123456789");
            b_length = strspn(b, "0123456789");
        }
        int order = a_length == b_length ? memcmp(a, b, a_length) : a_length < b_length ? -1 : 1;
        if (order)
            return order;
        a += a_length;
        b += b_length;
    }
    return *a || *b ? (*a != 0) - (*b != 0)
                    : strcmp(((const picture *)first)->name, ((const picture *)second)->name);
}

static bool take_by_prefix(selection *state) {
    const qn_chooser *chooser = state->chooser;
    for (size_t i = 0; i < chooser->count; i++)
        if (qn_starts_with(chooser->names[i], strlen(chooser->names[i]), state->prefix) &&
            !qn_array_push(chooser->context, &state->taken, ((picture){chooser->names[i], .index = i}),
                           state->error))
            return false;
    if (!state->taken.count)
        return *state->prefix ? qn_fail(state->error, QN_ERROR_NOT_FOUND,
                                        "no %s has a name that starts with '%s'", state->noun, state->prefix)
                              : qn_fail(state->error, QN_ERROR_NOT_FOUND,
                                        "there is no %s to make a font from", state->noun);
    qsort(state->taken.items, state->taken.count, sizeof(picture), in_natural_order);
    return true;
}

static bool add_key(selection *state, qn_stem key, picture *value) {
    return !key.length ||
           qn_map_put(state->chooser->context, &state->by_name, key.text, key.length, value, state->error);
}

/* Lets each picture be found by every form of its name. Fuller forms go in last, and so win. */
static bool index_names(selection *state, const qn_affixes *affixes) {
    enum {
        FORMS = 5
    };
    qn_map_free(state->chooser->context, &state->by_name);
    const qn_affixes prefix = {{state->prefix, strlen(state->prefix)}, {"", 0}};
    for (int form = 0; form < FORMS; form++) {
        for (picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++) {
            qn_stem whole = {each->name, strlen(each->name)}, stem = qn_stem_of(each->name);
            const qn_stem forms[FORMS] = {qn_strip_affixes(stem, affixes), qn_strip_affixes(stem, &prefix),
                                          qn_strip_affixes(whole, &prefix), stem, whole};
            if (!add_key(state, forms[form], each))
                return false;
        }
    }
    return true;
}

static picture *find(selection *state, const char *name) {
    picture *found = name ? qn_map_find(&state->by_name, name, strlen(name)) : NULL;
    if (!found)
        qn_fail(state->error, QN_ERROR_NOT_FOUND, "missing %s '%s'", state->noun, name ? name : "");
    return found;
}

static bool keep_listed(selection *state) {
    size_t count = state->naming->name_count;
    picture *listed = qn_alloc(state->chooser->context, count, sizeof *listed, state->error);
    bool found = listed && index_names(state, &(qn_affixes){{"", 0}, {"", 0}});
    for (size_t i = 0; found && i < count; i++) {
        const picture *each = find(state, state->naming->names[i]);
        found = each;
        if (each)
            listed[i] = *each;
    }
    qn_free(state->chooser->context, state->taken.items);
    state->taken.items = listed;
    state->taken.count = state->taken.capacity = count;
    return found;
}

static bool find_affixes(selection *state, qn_affixes *affixes) {
    qn_stem *stems = qn_alloc(state->chooser->context, state->taken.count, sizeof *stems, state->error);
    if (!stems)
        return false;
    for (size_t i = 0; i < state->taken.count; i++)
        stems[i] = qn_stem_of(state->taken.items[i].name);
    *affixes = qn_find_affixes(stems, state->taken.count, strlen(state->prefix));
    qn_free(state->chooser->context, stems);
    return true;
}

static bool choose_mapped(selection *state, const qn_affixes *affixes) {
    const qn_art_naming *naming = state->naming;
    if (naming->mapping_count && !index_names(state, affixes))
        return false;
    for (size_t i = 0; i < naming->mapping_count; i++) {
        const char *character = naming->mappings[i].character ? naming->mappings[i].character : "";
        picture *mapped = find(state, naming->mappings[i].name);
        uint32_t code;
        if (!mapped)
            return false;
        if (!qn_spelled_character((qn_stem){character, strlen(character)}, &code))
            return qn_fail(state->error, QN_ERROR_ARGUMENT,
                           "the %s '%s' is mapped to '%s', which is not one character", state->noun,
                           mapped->name, character);
        if (!choose(state, mapped, code))
            return false;
        mapped->mapped = true;
    }
    return true;
}

static bool choose_in_order(selection *state) {
    const char *characters = state->naming->characters;
    const uint8_t *at = (const uint8_t *)characters, *end = at + strlen(characters);
    for (const picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++) {
        if (each->mapped)
            continue;
        if (at == end)
            return qn_fail(state->error, QN_ERROR_ARGUMENT,
                           "the %s '%s' maps to no character: there are %u %ss, but fewer characters",
                           state->noun, each->name, (unsigned)state->taken.count, state->noun);
        qn_decoded next = qn_utf8_decode(at, end);
        at += next.size;
        /* Digits may be slice numbers, but a picture named "dot" is no other character by mere order. */
        if (!state->naming->name_count && each->spelled != next.code && !qn_is_digit((int)each->spelled) &&
            qn_is_among(each->spelled, characters))
            return qn_fail(
                state->error, QN_ERROR_ARGUMENT,
                "by its place the %s '%s' would not show what its name says: map the odd names instead",
                state->noun, each->name);
        if (!choose(state, each, next.code))
            return false;
    }
    return at == end || qn_fail(state->error, QN_ERROR_ARGUMENT, "missing %s for '%s': there are only %u",
                                state->noun, (const char *)at, (unsigned)state->taken.count);
}

static void spell_names(selection *state, const qn_affixes *affixes) {
    for (picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++)
        if (!qn_spelled_character(qn_strip_affixes(qn_stem_of(each->name), affixes), &each->spelled))
            each->spelled = 0;
}

static bool choose_by_spelling(selection *state) {
    for (const picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++) {
        if (each->mapped)
            continue;
        if (!each->spelled)
            return qn_fail(
                state->error, QN_ERROR_ARGUMENT,
                "the %s '%s' maps to no character: map it to one, or choose %ss by a prefix or by name",
                state->noun, each->name, state->noun);
        if (!choose(state, each, each->spelled))
            return false;
    }
    return true;
}

/* If the names spell every one of the characters, the characters only select pictures. Otherwise they are
 * given to the pictures in order. */
static bool choose_by_characters(selection *state, const qn_affixes *affixes) {
    const char *characters = state->naming->characters;
    if (!qn_check_characters(characters, state->error))
        return false;
    size_t wanted = 0, found = 0, spelled = 0, digits = 0, count = state->taken.count;
    for (const char *at = characters; *at; at++)
        wanted += !qn_utf8_continues((uint8_t)*at);
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = state->taken.items[i].spelled;
        spelled += code != 0;
        found += qn_is_among(code, characters);
        digits += qn_is_digit((int)code);
        in_order = in_order && i < wanted && code == (uint8_t)characters[i];
    }
    /* A prefix that was only found, and that many names lack, may be one of several sets in a sheet. */
    bool one_set = affixes->prefix.length == strlen(state->prefix) || spelled >= count - count / 4;
    if (state->naming->name_count || state->naming->mapping_count || found != wanted || !one_set)
        return choose_in_order(state);
    if (digits == count && wanted == count && !in_order)
        return qn_fail(
            state->error, QN_ERROR_ARGUMENT,
            "the names give the digits in another order than '%s': leave the characters out to go by "
            "the names, or list the %ss too to go by the characters",
            characters, state->noun);
    for (const picture *each = state->taken.items; each < state->taken.items + count; each++)
        if (qn_is_among(each->spelled, characters) && !choose(state, each, each->spelled))
            return false;
    return true;
}

static bool choose_taken(selection *state) {
    const qn_art_naming *naming = state->naming;
    qn_affixes affixes;
    if (!find_affixes(state, &affixes) || !choose_mapped(state, &affixes))
        return false;
    spell_names(state, &affixes);
    if (naming->characters)
        return choose_by_characters(state, &affixes);
    bool only_mapped =
        state->chooser->is_sheet && naming->mapping_count && !naming->prefix && !naming->name_count;
    return only_mapped || choose_by_spelling(state);
}

bool qn_choose_pictures(qn_chooser *chooser, const qn_art_naming *naming, qn_error *error) {
    static const qn_art_naming everything = {0};
    naming = naming ? naming : &everything;
    selection state = {chooser, naming, naming->prefix ? naming->prefix : "",
                       chooser->is_sheet ? "frame" : "image", .error = error};
    bool chosen =
        take_by_prefix(&state) && (!naming->name_count || keep_listed(&state)) && choose_taken(&state);
    qn_array_free(chooser->context, &state.taken);
    qn_map_free(chooser->context, &state.by_name);
    return chosen;
}
