/* The cells of every sheet of an Excel workbook: a ZIP archive of XML parts, which name one another through
 * lists of relationships. A formula shows the result that was saved with it. */
#include <quoin/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "formats/strings/walk.h"
#include "formats/xml.h"
#include "formats/zip.h"
#include "store/name.h"

typedef struct sheet {
    const char *name, *relationship;
} sheet;

typedef struct workbook {
    qn_string_walk walk;
    qn_zip zip;
    size_t budget; /* of bytes that may yet be inflated or visited */
    qn_arena arena;
    const char *folder; /* of the part whose relationships are read */
    const char *main_part, *strings_part;
    qn_map parts; /* by the ids of their relationships */
    QN_ARRAY(sheet) sheets;
    qn_buffer shared; /* the strings that cells refer to by number */
    QN_ARRAY(size_t) shared_starts;

    /* Of the part that is being read. */
    qn_buffer *text; /* where that of the open element goes, or NULL */
    size_t text_depth;
    size_t phonetic_depth; /* of the reading aid that is open, or 0 */
    const sheet *sheet;
    uint32_t row, column;
    bool is_shared, is_shown; /* the open cell */
    qn_buffer value, unescaped;
} workbook;

/* ---- Parts ---- */

/* Some writers put a prefix on every name. */
static const char *local_name(const char *name) {
    return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

static bool is_named(const qn_xml_element *element, const char *name) {
    return strcmp(local_name(element->name), name) == 0;
}

static const char *attribute(const qn_xml_element *element, const char *name) {
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (strcmp(local_name(element->attributes[i].name), name) == 0 &&
            strncmp(element->attributes[i].name, "xmlns:", 6) != 0)
            return element->attributes[i].value;
    return "";
}

static bool spend(workbook *book, size_t size) {
    if (size > book->budget)
        return qn_fail(book->walk.error, QN_ERROR_LIMIT, "it holds more than the limit of %d bytes",
                       QN_MAX_WORKBOOK_BYTES);
    book->budget -= size;
    return true;
}

static bool gather_text(void *user, const qn_xml_text *piece, qn_error *error) {
    workbook *book = user;
    if (piece->depth != book->text_depth || !book->text)
        return true;
    qn_buffer_append(book->text, piece->bytes, piece->length);
    return !book->text->failed || qn_fail_memory(error);
}

static bool read_part(workbook *book, const char *name, qn_xml_visitor *visit) {
    qn_error *error = book->walk.error;
    qn_blob *part = qn_zip_read(&book->zip, name, book->budget, error);
    book->text = NULL;
    book->phonetic_depth = 0;
    bool read = part && spend(book, part->size) &&
                qn_xml_stream_with_text(book->walk.context, part, NULL, visit, gather_text, book, error);
    qn_blob_release(part);
    if (!read && error && error->line) /* which is not a row */
        qn_fail(error, error->kind, "%s: %s", name, error->message);
    return read;
}

static bool read_relationship(void *user, const qn_xml_element *element, size_t depth, qn_error *error) {
    workbook *book = user;
    if (depth != 1)
        return true;
    const char *target = attribute(element, "Target"), *type = qn_name_base(attribute(element, "Type"));
    qn_name path = {0};
    if ((*target != '/' && !qn_name_append(&path, book->folder, error)) ||
        !qn_name_append(&path, target, error))
        return false;
    char *part = qn_arena_copy_text(&book->arena, path.text, path.length, error);
    const char *id =
        part ? qn_arena_copy_text(&book->arena, attribute(element, "Id"), QN_TO_NUL, error) : NULL;
    if (strcmp(type, "officeDocument") == 0)
        book->main_part = part;
    if (strcmp(type, "sharedStrings") == 0)
        book->strings_part = part;
    return id && qn_map_put(book->walk.context, &book->parts, id, strlen(id), part, error);
}

/* Those of a/b.xml are in a/_rels/b.xml.rels, and those of the whole archive in _rels/.rels. */
static bool read_relationships(workbook *book, const char *part) {
    const char *base = qn_name_base(part);
    char name[QN_MAX_NAME_BYTES + sizeof "_rels/.rels"];
    snprintf(name, sizeof name, "%.*s_rels/%s.rels", (int)(base - part), part, base);
    book->folder = qn_arena_copy_text(&book->arena, part, (size_t)(base - part), book->walk.error);
    return book->folder && read_part(book, name, read_relationship);
}

static bool read_sheet_name(void *user, const qn_xml_element *element, size_t depth, qn_error *error) {
    workbook *book = user;
    if (depth != 2 || !is_named(element, "sheet"))
        return true;
    sheet found = {qn_arena_copy_text(&book->arena, attribute(element, "name"), QN_TO_NUL, error),
                   qn_arena_copy_text(&book->arena, attribute(element, "id"), QN_TO_NUL, error)};
    return found.name && found.relationship && qn_array_push(book->walk.context, &book->sheets, found, error);
}

/* ---- Strings ---- */

/* A string is the text of its `t` elements, less those that give a Japanese reading. A plain value is in `v`.
 */
static void direct_text(workbook *book, const qn_xml_element *element, size_t depth, qn_buffer *into) {
    if (depth <= book->phonetic_depth || !book->phonetic_depth)
        book->phonetic_depth = is_named(element, "rPh") ? depth : 0;
    book->text = !book->phonetic_depth && (is_named(element, "t") || is_named(element, "v")) ? into : NULL;
    book->text_depth = depth;
}

static bool read_shared_string(void *user, const qn_xml_element *element, size_t depth, qn_error *error) {
    workbook *book = user;
    direct_text(book, element, depth, &book->shared);
    return !is_named(element, "si") ||
           qn_array_push(book->walk.context, &book->shared_starts, book->shared.bytes.count, error);
}

/* Excel spells a UTF-16 unit as _x000D_, which is respelled here as \u000D to be read with its pair. */
static const char *read_escape(const char *at, const char *end, uint32_t *code) {
    enum {
        SIZE = sizeof "_x000D_" - 1,
        RESPELLED = sizeof "\\u000D" - 1
    };
    char units[2 * RESPELLED + 1] = "";
    for (size_t i = 0; i < 2 && (size_t)(end - at) >= (i + 1) * SIZE && memcmp(at + i * SIZE, "_x", 2) == 0 &&
                       at[i * SIZE + SIZE - 1] == '_';
         i++)
        snprintf(units + i * RESPELLED, RESPELLED + 1, "\\u%.4s", at + i * SIZE + 2);
    const char *after = qn_read_numbered_character(units, strchr(units, 0), code);
    return after ? at + (after - units) / RESPELLED * SIZE : NULL;
}

static void unescape(const char *at, const char *end, qn_buffer *text) {
    text->bytes.count = 0;
    while (at < end) {
        uint32_t code;
        const char *after = *at == '_' ? read_escape(at, end, &code) : NULL;
        if (after)
            qn_append_character(text, code);
        else
            qn_buffer_append(text, at, 1);
        at = after ? after : at + 1;
    }
}

/* ---- Cells ---- */

static bool visit_cell(workbook *book, const char *text, size_t length) {
    char letters[8] = "", place[160];
    char *column = letters + sizeof letters - 1;
    for (uint32_t rest = book->column; rest; rest = (rest - 1) / 26)
        *--column = (char)('A' + (rest - 1) % 26);
    snprintf(place, sizeof place, "%.128s!%s%u", book->sheet->name, column, (unsigned)book->row);
    qn_string_walk walk = book->walk;
    walk.cell = place;
    unescape(text, text + length, &book->unescaped);
    return spend(book, length) && qn_walk_visit_buffer(&walk, book->row, &book->unescaped);
}

static bool end_cell(workbook *book) {
    qn_buffer *value = &book->value;
    size_t length = value->bytes.count;
    if (!length)
        return true;
    qn_buffer_append(value, "", 1);
    value->bytes.count = 0;
    if (value->failed)
        return qn_fail_memory(book->walk.error);
    const char *text = (const char *)value->bytes.items;
    if (!book->is_shared)
        return visit_cell(book, text, length);
    unsigned long index = strtoul(text, NULL, 10);
    if (index >= book->shared_starts.count)
        return qn_fail(book->walk.error, QN_ERROR_FORMAT,
                       "a cell refers to a string that the workbook lacks");
    size_t start = book->shared_starts.items[index];
    size_t end = index + 1 < book->shared_starts.count ? book->shared_starts.items[index + 1]
                                                       : book->shared.bytes.count;
    return start == end || visit_cell(book, (const char *)book->shared.bytes.items + start, end - start);
}

/* A row or a cell that does not say where it is follows the last. */
static void begin_cell(workbook *book, const qn_xml_element *element) {
    const char *place = attribute(element, "r"), *type = attribute(element, "t");
    book->column = qn_is_letter(*place) ? 0 : book->column + 1;
    for (; qn_is_letter(*place); place++)
        book->column = book->column * 26 + (uint32_t)(qn_to_lower(*place) - 'a' + 1);
    book->is_shared = strcmp(type, "s") == 0;
    book->is_shown = strcmp(type, "b") != 0;
}

static bool read_cell(void *user, const qn_xml_element *element, size_t depth, qn_error *error) {
    (void)error;
    enum {
        ROW_DEPTH = 2,
        CELL_DEPTH = 3
    };
    workbook *book = user;
    if (depth <= CELL_DEPTH) {
        if (!end_cell(book))
            return false;
        book->is_shown = false;
    }
    if (depth == ROW_DEPTH && is_named(element, "row")) {
        uint32_t row = (uint32_t)strtoul(attribute(element, "r"), NULL, 10);
        book->row = row ? row : book->row + 1;
        book->column = 0;
    } else if (depth == CELL_DEPTH && is_named(element, "c")) {
        begin_cell(book, element);
    }
    direct_text(book, element, depth, book->is_shown ? &book->value : NULL);
    return true;
}

static bool read_sheet(workbook *book, const sheet *chosen) {
    const char *part = qn_map_find(&book->parts, chosen->relationship, strlen(chosen->relationship));
    if (!part)
        return qn_fail(book->walk.error, QN_ERROR_FORMAT, "its sheet \"%s\" is missing", chosen->name);
    book->sheet = chosen;
    book->row = 0;
    return read_part(book, part, read_cell) && end_cell(book);
}

static bool read_workbook(workbook *book) {
    if (qn_zip_has(&book->zip, "_rels/.rels") && !read_relationships(book, ""))
        return false;
    const char *main_part = book->main_part;
    if (main_part && qn_name_has_extension(main_part, "xml") && !read_part(book, main_part, read_sheet_name))
        return false;
    if (!main_part || !book->sheets.count)
        return qn_fail(book->walk.error, QN_ERROR_UNSUPPORTED,
                       "is an archive, but no Excel workbook: save its strings as .xlsx or .csv");
    if (!read_relationships(book, main_part) ||
        (book->strings_part && !read_part(book, book->strings_part, read_shared_string)))
        return false;
    for (size_t i = 0; i < book->sheets.count; i++)
        if (!read_sheet(book, &book->sheets.items[i]))
            return false;
    return true;
}

bool qn_walk_workbook(const qn_string_walk *walk, qn_blob *source) {
    if (!qn_is_zip(source))
        return qn_fail(walk->error, QN_ERROR_FORMAT, "is named as a workbook, but is no ZIP archive");
    qn_context *context = walk->context;
    workbook book = {*walk,
                     .budget = QN_MAX_WORKBOOK_BYTES,
                     .arena.context = context,
                     .shared.context = context,
                     .value.context = context,
                     .unescaped.context = context};
    bool walked = qn_zip_open(context, source, &book.zip, walk->error) && read_workbook(&book);
    qn_zip_close(&book.zip);
    qn_arena_free(&book.arena);
    qn_map_free(context, &book.parts);
    qn_array_free(context, &book.sheets);
    qn_array_free(context, &book.shared_starts);
    qn_buffer_free(&book.shared);
    qn_buffer_free(&book.value);
    qn_buffer_free(&book.unescaped);
    return walked;
}
