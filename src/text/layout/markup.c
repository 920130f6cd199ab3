/* Two passes: the first pairs the tags, so that the second knows which of them are only text. */
#include "text/layout/markup.h"

#include <string.h>

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/decimal.h"
#include "base/error.h"
#include "text/layout/assets.h"

#define OBJECT_CHARACTER "\xEF\xBF\xBC"

typedef enum tag {
    TAG_BOLD,
    TAG_ITALIC,
    TAG_UNDERLINE,
    TAG_STRIKE,
    TAG_BREAK,
    TAG_IMAGE, /* this and the rest take a value */
    TAG_COLOR,
    TAG_SIZE,
    TAG_FONT,
    TAG_LINK,
    TAG_OUTLINE,
    TAG_GLOW,
    TAG_SHADOW,
    TAG_GRADIENT,
    TAG_COUNT,
} tag;

static const char tag_names[TAG_COUNT][9] = {"b",    "i",    "u",    "s",       "br",   "img",    "color",
                                             "size", "font", "link", "outline", "glow", "shadow", "gradient"};

static const struct {
    char character;
    char written[7];
} entities[] = {{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}, {'"', "&quot;"}};

typedef struct excerpt {
    const char *at, *end;
} excerpt;

typedef struct qn_markup_token {
    excerpt whole, value;
    uint32_t outer; /* the unclosed tag of its kind before it, plus 1; for a closing tag, its opener */
    uint32_t link;  /* as in a span */
    uint8_t tag;
    bool closes;
    bool counts; /* it is markup, and not text */
} token;

static size_t excerpt_size(excerpt text) {
    return (size_t)(text.end - text.at);
}

size_t qn_markup_escape(const char *text, size_t length, char *out, size_t capacity) {
    length = text ? length : 0;
    text = text ? text : "";
    const uint8_t *end = (const uint8_t *)text + (length == QN_TO_NUL ? strlen(text) : length);
    size_t needed = 0;
    size_t written = 0;
    for (size_t size; (const uint8_t *)text < end; text += size) {
        size = qn_utf8_decode((const uint8_t *)text, end).size;
        excerpt safe = {text, text + size};
        for (size_t i = 0; i < QN_COUNT(entities); i++)
            if (*text == entities[i].character)
                safe = (excerpt){entities[i].written, entities[i].written + strlen(entities[i].written)};
        needed += excerpt_size(safe);
        if (needed < capacity) {
            memcpy(out + written, safe.at, excerpt_size(safe));
            written = needed;
        }
    }
    if (capacity)
        out[written] = 0;
    return needed;
}

static void append_unescaped(qn_buffer *buffer, excerpt text) {
    for (const char *sign; (sign = memchr(text.at, '&', excerpt_size(text)));) {
        qn_buffer_append(buffer, text.at, (size_t)(sign - text.at));
        size_t i = 0;
        while (i < QN_COUNT(entities) &&
               !qn_starts_with(sign, (size_t)(text.end - sign), entities[i].written))
            i++;
        qn_buffer_append(buffer, i < QN_COUNT(entities) ? &entities[i].character : sign, 1);
        text.at = sign + (i < QN_COUNT(entities) ? strlen(entities[i].written) : 1);
    }
    qn_buffer_append(buffer, text.at, excerpt_size(text));
}

/* ---- Values ---- */

static excerpt trim_excerpt(excerpt text) {
    while (text.at < text.end && *text.at == ' ')
        text.at++;
    while (text.at < text.end && text.end[-1] == ' ')
        text.end--;
    return text;
}

/* Reads values between commas: for each letter of `kinds`, a (c)olour, a (l)ength or a signed (n)umber.
 * Those after the first `needed` may be left out. */
static bool read_values(excerpt text, const char *kinds, size_t needed, void *const *targets) {
    for (size_t i = 0; kinds[i]; i++) {
        const char *comma = memchr(text.at, ',', excerpt_size(text));
        excerpt field = trim_excerpt((excerpt){text.at, comma ? comma : text.end});
        double number;
        if (kinds[i] == 'c') {
            if (!qn_color_parse(field.at, excerpt_size(field), targets[i]))
                return false;
        } else if (qn_parse_decimal(field.at, field.end, &number) == field.end &&
                   (kinds[i] == 'n' || number >= 0)) {
            *(float *)targets[i] = (float)number;
        } else {
            return false;
        }
        if (!comma)
            return i + 1 >= needed;
        text.at = comma + 1;
    }
    return false;
}

/* False if the tag's value is bad. */
static bool apply_tag(const qn_layout *layout, const token *opener, qn_span *span) {
    qn_effects *effects = &span->effects;
    excerpt value = opener->value;
    switch ((tag)opener->tag) {
    case TAG_BOLD:
        return span->bold = true;
    case TAG_ITALIC:
        return span->italic = true;
    case TAG_UNDERLINE:
        return span->underline = true;
    case TAG_STRIKE:
        return span->strike = true;
    case TAG_IMAGE:
        return (span->image = qn_markup_find_image(layout->style.assets, value.at, excerpt_size(value))) !=
               NULL;
    case TAG_FONT:
        return (span->font = qn_markup_find_font(layout->style.assets, value.at, excerpt_size(value))) !=
               NULL;
    case TAG_LINK:
        span->link = opener->link;
        return true;
    case TAG_COLOR:
        return read_values(value, "c", 1, (void *[]){&span->color});
    case TAG_SIZE:
        return read_values(value, "l", 1, (void *[]){&span->size}) && span->size >= QN_SMALLEST_SIZE;
    case TAG_OUTLINE:
        return read_values(value, "lc", 1, (void *[]){&effects->outline, &effects->outline_color});
    case TAG_GLOW:
        return read_values(value, "lc", 1, (void *[]){&effects->glow, &effects->glow_color});
    case TAG_SHADOW:
        return read_values(value, "nnlc", 2,
                           (void *[]){&effects->shadow.x, &effects->shadow.y, &effects->shadow_blur,
                                      &effects->shadow_color});
    case TAG_GRADIENT:
        return read_values(value, "cc", 2, (void *[]){&effects->gradient_top, &effects->gradient_bottom});
    default:
        return true;
    }
}

/* ---- The first pass ---- */

static bool stands_alone(const token *found) {
    return found->tag == TAG_BREAK || found->tag == TAG_IMAGE;
}

/* `whole` runs from a < to a >. */
static bool read_tag(const qn_layout *layout, excerpt whole, token *found) {
    *found = (token){whole, .closes = whole.at[1] == '/'};
    excerpt inside = {whole.at + 1 + found->closes, whole.end - 1};
    const char *equals = memchr(inside.at, '=', excerpt_size(inside));
    size_t length = equals ? (size_t)(equals - inside.at) : excerpt_size(inside);
    while (found->tag < TAG_COUNT && !qn_spells(inside.at, length, tag_names[found->tag]))
        found->tag++;
    if (found->tag == TAG_COUNT || (equals != NULL) != (found->tag >= TAG_IMAGE && !found->closes))
        return false;
    if (found->closes)
        return !stands_alone(found);
    excerpt value = equals ? trim_excerpt((excerpt){equals + 1, inside.end}) : inside;
    if (excerpt_size(value) >= 2 && *value.at == '"' && value.end[-1] == '"')
        value = (excerpt){value.at + 1, value.end - 1};
    found->value = value;
    found->counts = stands_alone(found);
    qn_span trial = {0};
    return apply_tag(layout, found, &trial);
}

/* A closing tag ends the last open one of its kind, so tags of different kinds may overlap. */
static bool pair_tags(qn_layout *layout, excerpt text, qn_error *error) {
    uint32_t open[TAG_COUNT] = {0};
    layout->tokens.count = 0;
    const char *start = NULL;
    for (const char *at = text.at; at < text.end; at++) {
        start = *at == '<' ? at : start;
        if (*at != '>' || !start)
            continue;
        token found;
        bool is_tag = read_tag(layout, (excerpt){start, at + 1}, &found);
        start = NULL;
        if (!is_tag || (found.closes && !open[found.tag]))
            continue;
        found.outer = open[found.tag];
        if (found.closes) {
            token *opener = &layout->tokens.items[found.outer - 1];
            opener->counts = found.counts = true;
            open[found.tag] = opener->outer;
        } else {
            open[found.tag] = (uint32_t)layout->tokens.count + 1;
        }
        if (!qn_array_push(layout->context, &layout->tokens, found, error))
            return false;
    }
    return true;
}

/* ---- The second pass ---- */

typedef struct reader {
    qn_layout *layout;
    uint32_t open[QN_MAX_MARKUP_DEPTH + 1]; /* tokens, with room for an image */
    size_t depth;
} reader;

/* Makes a span, in the style of the open tags, of the plain text from `start` on. */
static bool end_span(reader *read, size_t start, qn_error *error) {
    qn_layout *layout = read->layout;
    if (layout->plain.bytes.count == start)
        return true;
    qn_span span = layout->base;
    span.start = (uint32_t)start;
    for (size_t i = 0; i < read->depth; i++)
        apply_tag(layout, &layout->tokens.items[read->open[i]], &span);
    if (span.size > QN_MAX_TEXT_SIZE)
        return qn_fail(error, QN_ERROR_LIMIT, "a <size> tag is past the limit of %d points",
                       QN_MAX_TEXT_SIZE);
    return qn_array_push(layout->context, &layout->marked_spans, span, error);
}

static bool add_text(reader *read, excerpt text, qn_error *error) {
    size_t start = read->layout->plain.bytes.count;
    append_unescaped(&read->layout->plain, text);
    return end_span(read, start, error);
}

static bool obey(reader *read, token *found, qn_error *error) {
    qn_layout *layout = read->layout;
    if (found->closes) {
        size_t at = read->depth - 1;
        while (read->open[at] != found->outer - 1)
            at--;
        for (read->depth--; at < read->depth; at++)
            read->open[at] = read->open[at + 1];
        return true;
    }
    if (read->depth == QN_MAX_MARKUP_DEPTH && !stands_alone(found))
        return qn_fail(error, QN_ERROR_LIMIT, "the markup's depth is past the limit of %d tags",
                       QN_MAX_MARKUP_DEPTH);
    read->open[read->depth++] = (uint32_t)(found - layout->tokens.items);
    if (found->tag == TAG_LINK) {
        found->link = (uint32_t)layout->links.bytes.count + 1;
        append_unescaped(&layout->links, found->value);
        qn_buffer_append(&layout->links, "", 1);
    }
    if (!stands_alone(found))
        return true;
    size_t start = layout->plain.bytes.count;
    qn_buffer_append_text(&layout->plain, found->tag == TAG_BREAK ? "\n" : OBJECT_CHARACTER);
    bool ended = end_span(read, start, error);
    read->depth--;
    return ended;
}

bool qn_read_markup(qn_layout *layout, qn_error *error) {
    excerpt text = {layout->metrics.text, layout->metrics.text + layout->metrics.length};
    if (!pair_tags(layout, text, error))
        return false;
    layout->plain.bytes.count = layout->links.bytes.count = layout->marked_spans.count = 0;
    layout->plain.failed = layout->links.failed = false;
    reader read = {.layout = layout};
    for (size_t i = 0; i < layout->tokens.count; i++) {
        token *found = &layout->tokens.items[i];
        if (!found->counts)
            continue;
        if (!add_text(&read, (excerpt){text.at, found->whole.at}, error) || !obey(&read, found, error))
            return false;
        text.at = found->whole.end;
    }
    if (!add_text(&read, text, error))
        return false;
    qn_buffer_append(&layout->plain, "", 1);
    if (layout->plain.failed || layout->links.failed)
        return qn_fail_memory(error);
    layout->metrics.text = (const char *)layout->plain.bytes.items;
    layout->metrics.length = (uint32_t)layout->plain.bytes.count - 1;
    if (layout->marked_spans.count) {
        layout->spans = layout->marked_spans.items;
        layout->span_count = layout->marked_spans.count;
    }
    return true;
}
