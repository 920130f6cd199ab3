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

/* Compares runs of digits by their values. */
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
            !qn_array_push(chooser->context, &state->taken, ((picture){chooser->names[i], i, false}),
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
    qn_map_free(state->chooser->context, &state->by_name);
    size_t skipped = strlen(state->prefix);
    for (int form = 0; form < 5; form++) {
        for (picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++) {
            qn_stem key =
                form % 2 || !form ? qn_stem_of(each->name) : (qn_stem){each->name, strlen(each->name)};
            if (form == 0)
                key = qn_strip_affixes(key, affixes);
            else if (form < 3)
                key = (qn_stem){key.text + skipped, key.length - QN_MIN(skipped, key.length)};
            if (!add_key(state, key, each))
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
            return qn_fail(state->error, QN_ERROR_ARGUMENT, "the %s '%s' is mapped to '%s', which is not one character",
                           state->noun, mapped->name, character);
        if (!choose(state, mapped, code))
            return false;
        mapped->mapped = true;
    }
    return true;
}

static bool choose_in_order(selection *state) {
    const char *characters = state->naming->characters;
    if (!qn_check_characters(characters, state->error))
        return false;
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
        if (!choose(state, each, next.code))
            return false;
    }
    return at == end || qn_fail(state->error, QN_ERROR_ARGUMENT, "missing %s for '%s': there are only %u",
                                state->noun, (const char *)at, (unsigned)state->taken.count);
}

static bool choose_by_spelling(selection *state, const qn_affixes *affixes) {
    for (const picture *each = state->taken.items; each < state->taken.items + state->taken.count; each++) {
        uint32_t code;
        if (each->mapped)
            continue;
        if (!qn_spelled_character(qn_strip_affixes(qn_stem_of(each->name), affixes), &code))
            return qn_fail(
                state->error, QN_ERROR_ARGUMENT,
                "the %s '%s' maps to no character: map it to one, or choose %ss by a prefix or by name",
                state->noun, each->name, state->noun);
        if (!choose(state, each, code))
            return false;
    }
    return true;
}

bool qn_choose_pictures(qn_chooser *chooser, const qn_art_naming *naming, qn_error *error) {
    static const qn_art_naming everything = {0};
    naming = naming ? naming : &everything;
    selection state = {chooser, naming, naming->prefix ? naming->prefix : "",
                       chooser->is_sheet ? "frame" : "image", .error = error};
    bool only_mapped = chooser->is_sheet && naming->mapping_count && !naming->prefix && !naming->name_count &&
                       !naming->characters;
    qn_affixes affixes;
    bool chosen = take_by_prefix(&state) && (!naming->name_count || keep_listed(&state)) &&
                  find_affixes(&state, &affixes) && choose_mapped(&state, &affixes) &&
                  (only_mapped ||
                   (naming->characters ? choose_in_order(&state) : choose_by_spelling(&state, &affixes)));
    qn_array_free(chooser->context, &state.taken);
    qn_map_free(chooser->context, &state.by_name);
    return chosen;
}
