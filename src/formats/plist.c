#include "formats/plist.h"

#include <string.h>

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/decimal.h"
#include "base/error.h"
#include "formats/xml.h"

static bool parse_number(const char *text, double *number) {
    while (qn_is_space(*text))
        text++;
    return qn_parse_decimal(text, text + strlen(text), number) != NULL;
}

static bool is(const qn_xml_element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static json_t *read_value(const qn_xml_element *element, qn_error *error);

/* Hand edits leave keys with no value and values with no key, which games survive. */
static bool read_members(const qn_xml_element *element, json_t *container, qn_error *error) {
    const char *key = NULL;
    for (const qn_xml_element *child = element->first_child; child; child = child->next) {
        if (is(child, "key")) {
            key = child->text;
            continue;
        }
        if (json_is_object(container) && !key)
            continue;
        json_t *value = read_value(child, error);
        if (!value)
            return false;
        if (json_is_object(container) ? json_object_set_new_nocheck(container, key, value)
                                      : json_array_append_new(container, value))
            return qn_fail_memory(error);
        key = NULL;
    }
    return true;
}

static json_t *read_value(const qn_xml_element *element, qn_error *error) {
    json_t *value;
    if (is(element, "string")) {
        value = json_string_nocheck(element->text);
    } else if (is(element, "integer") || is(element, "real")) {
        /* Particle editors write "nan" and empty numbers, which games read as 0. */
        double number;
        value = json_real(parse_number(element->text, &number) ? number : 0);
    } else if (is(element, "true") || is(element, "false")) {
        value = json_boolean(is(element, "true"));
    } else if (is(element, "dict") || is(element, "array")) {
        value = is(element, "dict") ? json_object() : json_array();
        if (value && !read_members(element, value, error)) {
            json_decref(value);
            return NULL;
        }
    } else {
        value = json_null(); /* such as data or a date */
    }
    if (!value)
        qn_fail_memory(error);
    return value;
}

static json_t *read_xml(qn_context *context, qn_blob *source, qn_error *error) {
    qn_xml *xml = qn_xml_read_forgiving(context, source, error);
    if (!xml)
        return NULL;
    const qn_xml_element *top = xml->root;
    json_t *root = NULL;
    if (is(top, "plist") || is(top, "dict"))
        root = read_value(is(top, "plist") && top->first_child ? top->first_child : top, error);
    else if (is(top, "TextureAtlas"))
        qn_fail(error, QN_ERROR_UNSUPPORTED,
                "a sheet in Starling's XML is not read: export it as JSON or .plist");
    else
        qn_fail_at_line(error, QN_ERROR_FORMAT, top->line,
                        "is not a property list: its root element is <%.40s>", top->name);
    qn_xml_free(xml);
    return root;
}

bool qn_is_plist(const qn_blob *source) {
    /* With no NULs, markup in UTF-16 looks like markup in UTF-8. */
    char head[512];
    size_t length = 0;
    for (size_t i = 0; i < QN_MIN(source->size, sizeof head - 1); i++)
        if (source->data[i])
            head[length++] = (char)source->data[i];
    head[length] = 0;
    const char *markup = head + strspn(head, "\xEF\xBB\xBF\xFE\xFF \t\r\n");
    return qn_starts_with(head, length, "bplist") ||
           (*markup == '<' &&
            (strstr(markup, "<plist") || strstr(markup, "<dict>") || strstr(markup, "<!DOCTYPE plist")));
}

json_t *qn_plist_read(qn_context *context, qn_blob *source, qn_error *error) {
    json_t *root = qn_starts_with(source->data, source->size, "bplist")
                       ? qn_binary_plist_read(context, source, error)
                       : read_xml(context, source, error);
    if (!root || json_is_object(root))
        return root;
    json_decref(root);
    qn_fail(error, QN_ERROR_FORMAT, "the property list is not a dictionary");
    return NULL;
}

double qn_plist_number(const json_t *dictionary, const char *key, double fallback) {
    const json_t *value = json_object_get(dictionary, key);
    double number;
    if (json_is_string(value))
        return parse_number(json_string_value(value), &number) ? number : fallback;
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? json_is_true(value)
                                    : fallback;
}
