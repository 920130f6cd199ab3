#include "formats/census.h"

#include <quoin/limits.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"

/* A shorter text cannot hold too many of anything, even as "{}," or "<a>". */
#define LEAST_CROWDED_SIZE ((size_t)3 * QN_MAX_GLYPHS)

typedef enum counted {
    OTHER,
    GLYPHS,
    PAIRS,
    FRAMES,
    NODES,
    KINDS,
} counted;

typedef struct counted_name {
    const char *text;
    size_t length;
    counted kind;
} counted_name;

#define NAME(text, kind)                                                                                     \
    { text, sizeof(text) - 1, kind }

static counted kind_named(const counted_name *names, const uint8_t *text, size_t length) {
    while (names->text && (names->length != length || memcmp(names->text, text, length) != 0))
        names++;
    return names->kind;
}

static bool check_counts(const size_t counts[KINDS], qn_error *error) {
    static const struct {
        size_t most;
        const char *what;
    } limits[KINDS] = {[GLYPHS] = {QN_MAX_GLYPHS, "glyphs"},
                       [PAIRS] = {QN_MAX_KERNING_PAIRS, "kerning pairs"},
                       [FRAMES] = {QN_MAX_FRAMES, "frames"},
                       [NODES] = {QN_MAX_PREFAB_NODES, "nodes"}};
    for (int kind = GLYPHS; kind < KINDS; kind++)
        if (counts[kind] > limits[kind].most)
            return qn_fail(error, QN_ERROR_LIMIT, "holds more than %zu %s", limits[kind].most,
                           limits[kind].what);
    return true;
}

bool qn_census_json(const qn_blob *text, qn_error *error) {
    static const counted_name lists[] = {
        NAME("chars", GLYPHS),
        NAME("glyphs", GLYPHS),
        NAME("kernings", PAIRS),
        NAME("kerning", PAIRS),
        NAME("frames", FRAMES),
        NAME("Children", NODES),
        {0},
    };
    if (text->size < LEAST_CROWDED_SIZE)
        return true;
    size_t counts[KINDS] = {[NODES] = 1}; /* the root is nobody's child */
    uint8_t open[QN_MAX_NESTING + 1] = {OTHER};
    size_t depth = 0, key = 0, key_length = 0;
    const uint8_t *data = text->data;
    for (size_t at = 0; at < text->size && depth < QN_MAX_NESTING; at++) {
        if (data[at] == '"') {
            for (key = ++at; at < text->size && data[at] != '"'; at++)
                at += data[at] == '\\';
            key_length = at - key;
        } else if (data[at] == '{' || data[at] == '[') {
            counts[open[depth]]++;
            /* The members of a list have names of their own, and a frame may be called "chars". */
            counted kind =
                open[depth] && open[depth] != NODES ? OTHER : kind_named(lists, data + key, key_length);
            open[++depth] = (uint8_t)kind;
            key_length = 0;
        } else if (data[at] == '}' || data[at] == ']') {
            depth -= depth > 0;
            key_length = 0;
        }
    }
    return check_counts(counts, error);
}

bool qn_census_xml(const qn_blob *text, qn_error *error) {
    enum {
        OTHER_DICTIONARIES = 4 /* of a sheet: the root, "frames", "metadata" and "texture" */
    };
    static const counted_name elements[] = {
        NAME("char", GLYPHS),
        NAME("Char", GLYPHS),
        NAME("kerning", PAIRS),
        NAME("Kerning", PAIRS),
        NAME("dict", FRAMES),
        NAME("ObjectData", NODES),
        NAME("AbstractNodeData", NODES),
        NAME("NodeObjectData", NODES),
        {0},
    };
    if (text->size < LEAST_CROWDED_SIZE)
        return true;
    size_t counts[KINDS] = {0};
    const uint8_t *end = text->data + text->size;
    for (const uint8_t *at = text->data; (at = memchr(at, '<', (size_t)(end - at)));) {
        const uint8_t *name = ++at;
        while (at < end && *at != '>' && *at != '/' && !qn_is_space(*at))
            at++;
        counts[kind_named(elements, name, (size_t)(at - name))]++;
    }
    counts[FRAMES] -= QN_MIN(counts[FRAMES], OTHER_DICTIONARIES);
    return check_counts(counts, error);
}
