#include "formats/swf/choice.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "base/error.h"

/* A name in small letters with no spaces or hyphens, and what the style words at its end say. */
typedef struct parsed_name {
    char text[256];
    size_t family_length;
    bool bold, italic;
} parsed_name;

static bool take_word(parsed_name *name, const char *word) {
    size_t length = strlen(word);
    if (name->family_length <= length || memcmp(name->text + name->family_length - length, word, length) != 0)
        return false;
    name->family_length -= length;
    return true;
}

static parsed_name parse_name(const char *text) {
    parsed_name name = {0};
    for (; *text && name.family_length + 1 < sizeof name.text; text++)
        if (!strchr(" -,:", *text))
            name.text[name.family_length++] = (char)qn_to_lower(*text);
    name.italic = take_word(&name, "italic");
    name.bold = take_word(&name, "bold");
    if (!take_word(&name, "regular"))
        take_word(&name, "normal");
    return name;
}

static bool same_family(const parsed_name *a, const parsed_name *b) {
    return a->family_length == b->family_length && memcmp(a->text, b->text, a->family_length) == 0;
}

typedef enum closeness {
    UNRELATED,
    OTHER_STYLE, /* where the selector names no style */
    SAME_STYLE,
    SAME_NAME, /* whatever the face's flags say */
    SAME_NAME_AND_STYLE,
} closeness;

static closeness compare_name(const char *text, const qn_swf_face *face, const parsed_name *wanted) {
    parsed_name name = parse_name(text);
    if (!same_family(&name, wanted))
        return UNRELATED;
    bool same_style = face->bold == wanted->bold && face->italic == wanted->italic;
    bool styled = wanted->text[wanted->family_length];
    if (strcmp(name.text, wanted->text) == 0 && (same_style || styled))
        return same_style ? SAME_NAME_AND_STYLE : SAME_NAME;
    return same_style ? SAME_STYLE : styled ? UNRELATED : OTHER_STYLE;
}

static bool is_drawable(const qn_swf_face *face) {
    return qn_swf_has_outlines(face) && (face->codes.first || face->tag == QN_SWF_FONT4);
}

/* A face that can be drawn beats any that cannot; then the closer name wins, and then more glyphs. */
static const qn_swf_face *find_by_name(const qn_swf_library *library, const char *selector) {
    parsed_name wanted = parse_name(selector);
    const qn_swf_face *best = NULL;
    uint64_t best_score = 0;
    for (size_t i = 0; i < library->faces.count; i++) {
        const qn_swf_face *face = &library->faces.items[i];
        closeness close = compare_name(face->name, face, &wanted);
        for (const qn_swf_alias *alias = face->aliases; alias; alias = alias->next) {
            closeness as_alias = compare_name(alias->name, face, &wanted);
            close = QN_MAX(close, as_alias);
        }
        uint64_t score = (uint64_t)is_drawable(face) << 40 | (uint64_t)close << 32 | face->glyph_count;
        if (close != UNRELATED && score > best_score) {
            best = face;
            best_score = score;
        }
    }
    return best;
}

static const qn_swf_face *find(const qn_swf_library *library, const char *selector) {
    const qn_swf_face *faces = library->faces.items;
    if (!*selector) {
        size_t first = 0;
        while (first + 1 < library->faces.count && !is_drawable(&faces[first]))
            first++;
        return &faces[first];
    }
    unsigned long index = strtoul(selector, NULL, 10);
    if (!selector[strspn(selector, "0123456789")] && index < library->faces.count)
        return &faces[index];
    return find_by_name(library, selector);
}

static void fail_listing_faces(const qn_swf_library *library, const char *selector, qn_error *error) {
    char list[400] = "";
    size_t used = 0;
    for (size_t i = 0; i < library->faces.count; i++) {
        const qn_swf_face *face = &library->faces.items[i];
        size_t room = sizeof list - sizeof ", ..." - used;
        size_t size = (size_t)snprintf(list + used, room, "%s%zu \"%s\"%s%s", i ? ", " : "", i, face->name,
                                       face->bold ? " bold" : "", face->italic ? " italic" : "");
        if (size >= room) {
            snprintf(list + used, sizeof list - used, ", ...");
            break;
        }
        used += size;
    }
    qn_fail(error, QN_ERROR_NOT_FOUND, "no face \"%.64s\"; the file has %s", selector, list);
}

const qn_swf_face *qn_swf_choose_face(const qn_swf_library *library, const char *selector, qn_error *error) {
    if (!library->faces.items) {
        qn_fail(error, QN_ERROR_NOT_FOUND, "the movie holds no fonts");
        return NULL;
    }
    selector = selector ? selector : "";
    const qn_swf_face *face = find(library, selector);
    if (face && is_drawable(face))
        return face;
    if (!face)
        fail_listing_faces(library, selector, error);
    else
        qn_fail(error, QN_ERROR_UNSUPPORTED, "the face \"%s\" %s", face->name,
                !face->glyph_count ? "has no glyphs: it only refers to a font that is held elsewhere"
                : face->stripped   ? "has no outlines: Scaleform's exporter stripped them"
                                   : "has no DefineFontInfo tag to say which characters its glyphs are");
    return NULL;
}

const qn_swf_face *qn_swf_choose_style(const qn_swf_library *library, const qn_swf_face *face, bool bold,
                                       bool italic) {
    parsed_name family = parse_name(face->name);
    const qn_swf_face *best = face;
    for (size_t i = 0; i < library->faces.count; i++) {
        const qn_swf_face *other = &library->faces.items[i];
        parsed_name name = parse_name(other->name);
        if (is_drawable(other) && same_family(&name, &family) && other->bold <= bold &&
            other->italic <= italic && other->bold + other->italic > best->bold + best->italic)
            best = other;
    }
    return best == face ? NULL : best;
}
