#include "formats/xml.h"

#include <expat.h>
#include <quoin/limits.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/error.h"
#include "formats/census.h"
#include "formats/xml_mend.h"

/* Expat copies what it is given, so it is given a piece at a time; each piece is twice the last, since
 * it rescans a token that spans pieces. */
#define FIRST_PIECE (1 << 16)

typedef struct open_element {
    qn_xml_element *element, *last_child;
} open_element;

typedef struct reader {
    XML_Parser parser;
    qn_xml *xml;           /* for a tree */
    qn_xml_visitor *visit; /* for a stream */
    qn_xml_text_visitor *visit_text;
    void *user;
    qn_error *error;
    size_t depth;
    QN_ARRAY(open_element) open;
    qn_buffer text;
    uint32_t skipped_lines;
    bool is_forgiving;
    bool stopped, has_ended;
    char declared_encoding[48]; /* where the parse must start again in it */
} reader;

static uint32_t current_line(const reader *in) {
    return (uint32_t)XML_GetCurrentLineNumber(in->parser) + in->skipped_lines;
}

static void stop(reader *in) {
    in->stopped = true;
    XML_StopParser(in->parser, XML_FALSE);
}

static qn_xml_element *keep_element(reader *in, const qn_xml_element *passing) {
    qn_arena *arena = &in->xml->arena;
    uint32_t count = passing->attribute_count;
    qn_xml_element *element = qn_arena_alloc(arena, 1, sizeof *element, in->error);
    qn_xml_pair *pairs = qn_arena_alloc(arena, count, sizeof *pairs, in->error);
    const char *name = qn_arena_copy_text(arena, passing->name, QN_TO_NUL, in->error);
    if (!element || !pairs || !name)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        pairs[i].name = qn_arena_copy_text(arena, passing->attributes[i].name, QN_TO_NUL, in->error);
        pairs[i].value = qn_arena_copy_text(arena, passing->attributes[i].value, QN_TO_NUL, in->error);
        if (!pairs[i].name || !pairs[i].value)
            return NULL;
    }
    *element = (qn_xml_element){name, "", pairs, .attribute_count = count, .line = current_line(in)};
    return element;
}

static bool open_in_tree(reader *in, const qn_xml_element *passing) {
    qn_xml_element *element = keep_element(in, passing);
    if (!element)
        return false;
    if (in->open.count) {
        open_element *parent = &in->open.items[in->open.count - 1];
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    } else {
        in->xml->root = element;
    }
    in->text.bytes.count = 0;
    return qn_array_push(in->text.context, &in->open, ((open_element){element, NULL}), in->error);
}

static bool close_in_tree(reader *in) {
    qn_xml_element *element = in->open.items[--in->open.count].element;
    if (in->text.failed)
        return qn_fail_memory(in->error);
    if (in->is_forgiving && !element->first_child)
        in->text.bytes.count = qn_xml_restore_bytes(in->text.bytes.items, in->text.bytes.count);
    in->has_ended = in->is_forgiving && !in->open.count && element->first_child;
    if (!element->first_child && in->text.bytes.count)
        element->text = qn_arena_copy_text(&in->xml->arena, (const char *)in->text.bytes.items,
                                           in->text.bytes.count, in->error);
    return element->text != NULL;
}

static bool begin_element(reader *in, const char *name, const char **attributes) {
    if (in->depth == QN_MAX_NESTING)
        return qn_fail_at_line(in->error, QN_ERROR_LIMIT, current_line(in), "elements nest more than %d deep",
                               QN_MAX_NESTING);
    /* Expat lists names and values in turn. */
    qn_xml_element element = {name, "", .attributes = (const qn_xml_pair *)attributes};
    for (; *attributes; attributes += 2)
        element.attribute_count++;
    size_t depth = in->depth++;
    if (!in->visit)
        return open_in_tree(in, &element);
    element.line = in->visit_text ? current_line(in) : 0;
    return in->visit(in->user, &element, depth, in->error) ||
           (in->error && in->error->kind != QN_ERROR_MEMORY &&
            qn_fail_at_line(in->error, in->error->kind, current_line(in), "%s", in->error->message));
}

static void on_start(void *user, const char *name, const char **attributes) {
    reader *in = user;
    if (!in->stopped && !begin_element(in, name, attributes))
        stop(in);
}

static void on_end(void *user, const char *name) {
    (void)name;
    reader *in = user;
    in->depth--;
    if (!in->stopped && !in->visit && (!close_in_tree(in) || in->has_ended))
        stop(in);
}

static void on_text(void *user, const char *text, int length) {
    reader *in = user;
    if (in->visit_text && !in->stopped &&
        !in->visit_text(in->user, &(qn_xml_text){text, (size_t)length, in->depth - 1, current_line(in)},
                        in->error))
        stop(in);
    if (in->open.count && !in->open.items[in->open.count - 1].last_child)
        qn_buffer_append(&in->text, text, (size_t)length);
}

/* Entities and attribute defaults can multiply a file's size, and no game format has them. */
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    reader *in = user;
    if (!has_definitions)
        return;
    qn_fail_at_line(in->error, QN_ERROR_UNSUPPORTED, current_line(in),
                    "a DOCTYPE with definitions of its own, such as entities, is not read");
    stop(in);
}

/* A declaration that could be read as UTF-8 is in no other Unicode form, though .NET writes so. */
static void on_declaration(void *user, const char *version, const char *encoding, int standalone) {
    (void)version, (void)standalone;
    reader *in = user;
    if (!encoding || (strlen(encoding) > 3 && qn_spells(encoding, 3, "UTF")))
        return;
    snprintf(in->declared_encoding, sizeof in->declared_encoding, "%s", encoding);
    stop(in);
}

static bool parse(reader *in, const qn_blob *text) {
    XML_SetUserData(in->parser, in);
    XML_SetElementHandler(in->parser, on_start, on_end);
    XML_SetCharacterDataHandler(in->parser, in->visit && !in->visit_text ? NULL : on_text);
    XML_SetStartDoctypeDeclHandler(in->parser, on_doctype);

    /* XML allows nothing before the declaration, but hand edits leave blank lines there. */
    size_t at = 0;
    for (; at < text->size && qn_is_space(text->data[at]); at++)
        in->skipped_lines += text->data[at] == '\n';
    for (size_t piece = FIRST_PIECE;; piece = QN_MIN(2 * piece, 1 << 28)) {
        size_t size = QN_MIN(piece, text->size - at);
        bool last = size == text->size - at;
        if (XML_Parse(in->parser, (const char *)text->data + at, (int)size, last) != XML_STATUS_OK)
            break;
        if (last)
            return true;
        at += size;
    }
    if (in->stopped)
        return in->has_ended;
    enum XML_Error cause = XML_GetErrorCode(in->parser);
    if (cause == XML_ERROR_NO_MEMORY)
        return qn_fail_memory(in->error);
    return qn_check_utf8(text, in->error) &&
           qn_fail_at_line(in->error, QN_ERROR_FORMAT, current_line(in), "bad XML: %s",
                           cause == XML_ERROR_NO_ELEMENTS ? "the file ends early" : XML_ErrorString(cause));
}

/* `wanted` has only the tree or the visitor, the error and `is_forgiving`. */
static bool read_document(qn_context *context, qn_blob *source, const char *encoding, const reader *wanted) {
    reader in = *wanted;
    in.text.context = context;
    qn_blob *text = qn_decode_text_unchecked(context, source, encoding, in.error);
    bool may_declare = !encoding && text == source;
    text = text ? qn_xml_mend(context, text, in.is_forgiving, in.error) : NULL;
    bool ok = text && qn_census_xml(text, in.error);
    if (ok) {
        in.parser = XML_ParserCreate("UTF-8");
        if (in.parser && may_declare)
            XML_SetXmlDeclHandler(in.parser, on_declaration);
        ok = in.parser ? parse(&in, text) : qn_fail_memory(in.error);
        XML_ParserFree(in.parser);
    }
    qn_array_free(context, &in.open);
    qn_buffer_free(&in.text);
    qn_blob_release(text);
    return ok || (in.declared_encoding[0] && read_document(context, source, in.declared_encoding, wanted));
}

bool qn_xml_stream(qn_context *context, qn_blob *source, const char *encoding, qn_xml_visitor *visit,
                   void *user, qn_error *error) {
    return read_document(context, source, encoding, &(reader){.visit = visit, .user = user, .error = error});
}

bool qn_xml_stream_with_text(qn_context *context, qn_blob *source, const char *encoding,
                             qn_xml_visitor *visit, qn_xml_text_visitor *visit_text, void *user,
                             qn_error *error) {
    return read_document(context, source, encoding,
                         &(reader){.visit = visit, .visit_text = visit_text, .user = user, .error = error});
}

static qn_xml *read_tree(qn_context *context, qn_blob *source, const char *encoding, bool is_forgiving,
                         qn_error *error) {
    qn_xml *xml = qn_new(context, qn_xml, error);
    if (!xml)
        return NULL;
    xml->arena.context = context;
    if (read_document(context, source, encoding,
                      &(reader){.xml = xml, .error = error, .is_forgiving = is_forgiving}))
        return xml;
    qn_xml_free(xml);
    return NULL;
}

qn_xml *qn_xml_read(qn_context *context, qn_blob *source, const char *encoding, qn_error *error) {
    return read_tree(context, source, encoding, false, error);
}

qn_xml *qn_xml_read_forgiving(qn_context *context, qn_blob *source, qn_error *error) {
    return read_tree(context, source, NULL, true, error);
}

void qn_xml_free(qn_xml *xml) {
    if (!xml)
        return;
    qn_arena_free(&xml->arena);
    qn_free(xml->arena.context, xml);
}

const char *qn_xml_attribute(const qn_xml_element *element, const char *name) {
    for (uint32_t i = 0; element && i < element->attribute_count; i++)
        if (element->attributes[i].name[0] == name[0] && strcmp(element->attributes[i].name, name) == 0)
            return element->attributes[i].value;
    return NULL;
}

const qn_xml_element *qn_xml_child(const qn_xml_element *element, const char *name) {
    const qn_xml_element *child = element ? element->first_child : NULL;
    while (child && strcmp(child->name, name) != 0)
        child = child->next;
    return child;
}
