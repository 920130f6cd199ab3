/* An XML file as a read-only tree, or as a stream of its elements. */
#ifndef QN_FORMATS_XML_H
#define QN_FORMATS_XML_H

#include "base/arena.h"

typedef struct qn_xml_pair {
    const char *name, *value;
} qn_xml_pair;

typedef struct qn_xml_element {
    const char *name;
    const char *text; /* of an element with no children; otherwise "" */
    const qn_xml_pair *attributes;
    const struct qn_xml_element *first_child, *next;
    uint32_t attribute_count, line;
} qn_xml_element;

typedef struct qn_xml {
    const qn_xml_element *root;
    qn_arena arena;
} qn_xml;

/* `source` is the file as it was read. Its encoding is told by a byte-order mark, else by `encoding`, else
 * by its declaration. The tree is the context's memory; expat's allocator hooks carry no context, so its
 * own scratch memory is libc's. */
qn_xml *qn_xml_read(qn_context *context, qn_blob *source, const char *encoding, qn_error *error);
/* For a file whose texts are names, which need only match: they keep any byte that is not UTF-8. What follows
 * the root is ignored, since tools that write over a longer file leave its end there. */
qn_xml *qn_xml_read_forgiving(qn_context *context, qn_blob *source, qn_error *error);
void qn_xml_free(qn_xml *xml);

/* `element` has only its name and attributes, and only during the call. The root's depth is 0. */
typedef bool qn_xml_visitor(void *user, const qn_xml_element *element, size_t depth, qn_error *error);
/* Reads as qn_xml_read does, but keeps nothing. The visitor's failure stops it, and is given its line. */
bool qn_xml_stream(qn_context *context, qn_blob *source, const char *encoding, qn_xml_visitor *visit,
                   void *user, qn_error *error);

/* A piece of an element's text, which may come in any number of them. */
typedef struct qn_xml_text {
    const char *bytes;
    size_t length, depth; /* of its element */
    uint32_t line;
} qn_xml_text;

typedef bool qn_xml_text_visitor(void *user, const qn_xml_text *piece, qn_error *error);
/* Here elements also have their lines. */
bool qn_xml_stream_with_text(qn_context *context, qn_blob *source, const char *encoding,
                             qn_xml_visitor *visit, qn_xml_text_visitor *visit_text, void *user,
                             qn_error *error);

/* Each gives NULL if there is none of that name, or if `element` is NULL. */
const char *qn_xml_attribute(const qn_xml_element *element, const char *name);
const qn_xml_element *qn_xml_child(const qn_xml_element *element, const char *name);

#endif
