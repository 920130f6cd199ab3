#include "formats/xml_mend.h"

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/bytes.h"
#include "base/utf8.h"

#define BYTE_CARRIERS 0x10FE00 /* the first of 256 */

/* Nothing is copied until something must be replaced. */
typedef struct mender {
    const uint8_t *at, *end;
    const uint8_t *pending; /* the first byte that is not in `out` yet */
    qn_buffer out;
    bool keeps_bytes;
} mender;

static bool stands_at(const mender *in, const char *mark) {
    return qn_starts_with(in->at, (size_t)(in->end - in->at), mark);
}

/* Just past the next `mark`, or NULL. */
static const uint8_t *find_end_of(const mender *in, size_t from, const char *mark) {
    for (const uint8_t *at = in->at + from; at < in->end && (at = memchr(at, *mark, (size_t)(in->end - at)));
         at++)
        if (qn_starts_with(at, (size_t)(in->end - at), mark))
            return at + strlen(mark);
    return NULL;
}

/* Puts `text` in place of the next `size` bytes. */
static void replace(mender *in, size_t size, const char *text) {
    qn_buffer_append(&in->out, in->pending, (size_t)(in->at - in->pending));
    qn_buffer_append_text(&in->out, text);
    in->pending = in->at += size;
}

/* Leaves only the line feeds, so that errors still name the right line. Markup with no end is left to fail.
 */
static void remove_up_to(mender *in, const uint8_t *end) {
    if (!end)
        in->at = in->end;
    while (end && in->at < end)
        replace(in, 1, *in->at == '\n' ? "\n" : "");
}

static bool stands_at_reference(const mender *in) {
    return stands_at(in, "&#") || stands_at(in, "&amp;") || stands_at(in, "&lt;") || stands_at(in, "&gt;") ||
           stands_at(in, "&quot;") || stands_at(in, "&apos;");
}

/* Of a text or an attribute's value. */
static void mend_character(mender *in) {
    if (*in->at == '&' && !stands_at_reference(in)) {
        replace(in, 1, "&amp;");
        return;
    }
    if (!in->keeps_bytes || (*in->at >= ' ' && *in->at < 0x80)) {
        in->at++;
        return;
    }
    qn_decoded next = qn_utf8_decode(in->at, in->end);
    /* A NUL is left to fail, since it means UTF-16. */
    bool is_allowed = next.code < ' ' ? memchr("\t\n\r", (int)next.code, 4) != NULL
                                      : (next.code < QN_REPLACEMENT_CODE || next.code > 0xFFFF) &&
                                            (next.code & ~0xFFU) != BYTE_CARRIERS;
    if (is_allowed) {
        in->at += next.size;
        return;
    }
    char carrier[5] = "";
    qn_utf8_encode(BYTE_CARRIERS + *in->at, carrier);
    replace(in, 1, carrier);
}

/* XML would turn each tab and line end into a space. */
static void mend_value(mender *in) {
    uint8_t quote = *in->at++;
    size_t lines = 0;
    while (in->at < in->end && *in->at != quote) {
        if (*in->at == '\n' || *in->at == '\r') {
            replace(in, stands_at(in, "\r\n") ? 2 : 1, "&#10;");
            lines++;
        } else if (*in->at == '\t' || *in->at == '<') {
            replace(in, 1, *in->at == '\t' ? "&#9;" : "&lt;");
        } else {
            mend_character(in);
        }
    }
    if (in->at == in->end)
        return;
    in->at++;
    while (lines--)
        replace(in, 0, "\n");
}

static void mend_tag(mender *in) {
    while (in->at < in->end && *in->at != '>') {
        if (*in->at == '"' || *in->at == '\'')
            mend_value(in);
        else
            in->at++;
    }
}

/* A DOCTYPE says nothing that is needed, and may be closed with "/>". One with definitions is left to be
 * refused. */
static void mend_doctype(mender *in) {
    const uint8_t *end = find_end_of(in, 2, ">");
    remove_up_to(in, end && !memchr(in->at, '[', (size_t)(end - in->at)) ? end : NULL);
}

static void mend_markup(mender *in, bool is_first) {
    int kind = in->end - in->at > 1 ? in->at[1] : 0;
    if (kind != '!' && kind != '?') {
        mend_tag(in);
    } else if (stands_at(in, "<!--")) {
        /* Tools put hyphens, control characters and legacy text in comments. */
        remove_up_to(in, find_end_of(in, 4, "-->"));
    } else if (stands_at(in, "<![") || (kind == '?' && is_first)) {
        const uint8_t *end = find_end_of(in, 2, kind == '?' ? "?>" : "]]>");
        in->at = end ? end : in->end;
    } else if (kind == '?') {
        /* Such as a declaration that follows a comment. */
        remove_up_to(in, find_end_of(in, 2, "?>"));
    } else {
        mend_doctype(in);
    }
}

qn_blob *qn_xml_mend(qn_context *context, qn_blob *text, bool keeps_bytes, qn_error *error) {
    if (!text->size)
        return text;
    mender in = {text->data, text->data + text->size, text->data, {.context = context}, keeps_bytes};
    while (in.at < in.end && qn_is_space(*in.at))
        in.at++;
    for (const uint8_t *first = in.at; in.at < in.end;) {
        if (*in.at == '<')
            mend_markup(&in, in.at == first);
        else
            mend_character(&in);
    }
    if (in.pending == text->data)
        return text;
    replace(&in, 0, "");
    qn_blob_release(text);
    return qn_buffer_finish(&in.out, error);
}

size_t qn_xml_restore_bytes(uint8_t *text, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        qn_decoded next = qn_utf8_decode(text + at, text + length);
        bool is_carrier = (next.code & ~0xFFU) == BYTE_CARRIERS && next.code != BYTE_CARRIERS;
        text[kept++] = is_carrier ? (uint8_t)next.code : text[at];
        at += is_carrier ? next.size : 1;
    }
    return kept;
}
