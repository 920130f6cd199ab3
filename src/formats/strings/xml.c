/* The texts and attribute values of an XML table. Comments, and the attributes that only name things, are not
 * shown. */
#include "formats/xml.h"

#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "formats/strings/walk.h"

typedef struct table {
    const qn_string_walk *walk;
    bool is_art;
    qn_buffer text, resolved; /* the first gathers what has come since the last tag */
    uint32_t text_line;
    size_t text_depth;
} table;

/* `words` ends with NULL. */
static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}

/* Android spells characters as \u4F60, which means nothing to XML itself. */
static bool visit(table *in, uint32_t line, const char *start, const char *end) {
    while (end > start && qn_is_space(end[-1]))
        end--;
    in->resolved.bytes.count = 0;
    qn_resolve_numbered_characters(start, end, &in->resolved);
    return qn_walk_visit_buffer(in->walk, line, &in->resolved);
}

static bool end_text(table *in) {
    const char *text = (const char *)in->text.bytes.items;
    size_t length = in->text.bytes.count;
    in->text.bytes.count = 0;
    return in->text.failed ? qn_fail_memory(in->walk->error)
                           : !length || visit(in, in->text_line, text, text + length);
}

static bool is_shown(const qn_xml_element *element, const char *attribute) {
    static const char *const prefixes[] = {"xmlns", "xml:", "xsi:", "ss:", "x:"};
    for (size_t i = 0; i < QN_COUNT(prefixes); i++)
        if (strncmp(attribute, prefixes[i], strlen(prefixes[i])) == 0)
            return false;
    /* Elsewhere a name is often the text itself, as that of an item is. */
    if (strcmp(attribute, "name") == 0)
        return !is_among(element->name, (const char *[]){"string", "string-array", "plurals", NULL});
    return !is_among(attribute, (const char *[]){"id", "key", NULL});
}

static bool read_element(void *user, const qn_xml_element *element, size_t depth, qn_error *error) {
    (void)error;
    table *in = user;
    if (!depth)
        in->is_art = is_among(element->name, (const char *[]){"TextureAtlas", "dragonBones", "skeleton",
                                                              "Font", "tileset", NULL});
    bool fine = end_text(in);
    for (uint32_t i = 0; fine && !in->is_art && i < element->attribute_count; i++) {
        const qn_xml_pair *pair = &element->attributes[i];
        fine =
            !is_shown(element, pair->name) || visit(in, element->line, pair->value, strchr(pair->value, 0));
    }
    return fine;
}

static bool read_text(void *user, const qn_xml_text *piece, qn_error *error) {
    (void)error;
    table *in = user;
    if (piece->depth != in->text_depth && !end_text(in))
        return false;
    size_t blanks = 0;
    if (!in->text.bytes.count) {
        while (blanks < piece->length && qn_is_space(piece->bytes[blanks]))
            blanks++;
        in->text_line = piece->line;
        in->text_depth = piece->depth;
    }
    if (!in->is_art)
        qn_buffer_append(&in->text, piece->bytes + blanks, piece->length - blanks);
    return true;
}

bool qn_walk_xml(const qn_string_walk *walk, qn_blob *source, const char *encoding) {
    table in = {walk, .text.context = walk->context, .resolved.context = walk->context};
    bool walked = !source->size || (qn_xml_stream_with_text(walk->context, source, encoding, read_element,
                                                            read_text, &in, walk->error) &&
                                    end_text(&in));
    qn_buffer_free(&in.text);
    qn_buffer_free(&in.resolved);
    return walked;
}
