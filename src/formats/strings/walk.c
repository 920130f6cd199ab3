#include "formats/strings/walk.h"

#include <quoin/asset.h>
#include <quoin/encoding.h>
#include <string.h>

#include "base/bytes.h"
#include "base/context.h"
#include "base/error.h"
#include "store/name.h"

char qn_walk_take(qn_string_walk *walk) {
    char taken = qn_walk_peek(walk);
    walk->at += walk->at < walk->end;
    if (taken != '\r' && taken != '\n')
        return taken;
    walk->at += taken == '\r' && qn_walk_peek(walk) == '\n';
    walk->line++;
    return '\n';
}

void qn_walk_to_line_end(qn_string_walk *walk) {
    while (walk->at < walk->end && *walk->at != '\r' && *walk->at != '\n')
        walk->at++;
}

bool qn_walk_visit(const qn_string_walk *walk, uint32_t line, const void *text, size_t length) {
    qn_found_string found = {walk->file, line, text, length};
    return !length || walk->visitor->visit(walk->visitor->user, &found, walk->error);
}

static bool walk_lines(qn_string_walk *walk) {
    for (; walk->at < walk->end; qn_walk_take(walk)) {
        const char *start = walk->at;
        qn_walk_to_line_end(walk);
        if (!qn_walk_visit(walk, walk->line, start, (size_t)(walk->at - start)))
            return false;
    }
    return true;
}

typedef bool walker(qn_string_walk *walk);

/* These formats cannot be told from plain text by their content. */
static walker *walker_for(const char *name) {
    static const struct {
        const char *extension;
        walker *walk;
    } kinds[] = {{"json", qn_walk_json}, {"csv", qn_walk_csv}, {"tsv", qn_walk_csv},
                 {"po", qn_walk_po},     {"pot", qn_walk_po},  {"txt", walk_lines}};
    for (size_t i = 0; i < QN_COUNT(kinds); i++)
        if (qn_name_has_extension(name, kinds[i].extension))
            return kinds[i].walk;
    return NULL;
}

bool qn_is_strings_file(const char *name) {
    return name && walker_for(name);
}

/* Tables of strings that are not text. */
static bool check_not_binary(const qn_blob *source, qn_error *error) {
    if (qn_starts_with(source->data, source->size, "PK\3\4") ||
        qn_starts_with(source->data, source->size, "\xD0\xCF\x11\xE0"))
        return qn_fail(error, QN_ERROR_UNSUPPORTED,
                       "is a spreadsheet or an archive: save its strings as .csv");
    return !qn_starts_with(source->data, source->size, "\xDE\x12\x04\x95") ||
           qn_fail(error, QN_ERROR_UNSUPPORTED,
                   "is a compiled catalogue: give the .po that it was made from");
}

static bool walk_text(qn_string_walk *walk, qn_blob *source) {
    walker *how = walker_for(walk->file) ? walker_for(walk->file) : qn_walk_source;
    char declared[QN_ENCODING_NAME_SIZE];
    const char *encoding =
        how == qn_walk_po && qn_po_encoding(source, declared) ? declared : walk->visitor->encoding;
    qn_blob *text = qn_decode_text(walk->context, source, encoding, walk->error);
    bool walked = text;
    if (text && text->size) {
        walk->at = (const char *)text->data;
        walk->end = walk->at + text->size;
        walked = how(walk);
    }
    qn_blob_release(text);
    return walked;
}

/* Given `skipped`, this reads only a scene or a string table, and says if the file was neither. */
static bool walk_file(qn_context *context, const char *name, const qn_string_visitor *visitor, bool *skipped,
                      qn_error *error) {
    qn_blob *source = qn_store_read(context, name, error);
    if (!source)
        return false;
    qn_string_walk walk = {context, visitor, name, .line = 1, .error = error};
    qn_asset_kind kind = qn_identify(context, source, name);
    bool walked = true;
    if (kind == QN_ASSET_SCENE)
        walked = qn_walk_scene(&walk, source);
    else if (kind == QN_ASSET_STRINGS || !skipped)
        walked = check_not_binary(source, error) && walk_text(&walk, source);
    else
        *skipped = true;
    qn_blob_release(source);
    return walked || qn_blame(error, name);
}

static bool walk_listing(qn_context *context, const char *folder, const qn_listing *listing,
                         const qn_string_visitor *visitor, qn_error *error) {
    qn_name root;
    if (!qn_name_canonical(folder, &root, error))
        return false;
    size_t read = 0;
    size_t passed = 0;
    const char *first_passed = NULL;
    for (size_t i = 0; i < listing->count; i++) {
        const char *name = listing->names[i];
        const char *inner = qn_name_within(name, root.text);
        if (inner && (*inner == '.' || strstr(inner, "/.")))
            continue; /* hidden, as .git is */
        bool skipped = false;
        if (!walk_file(context, name, visitor, &skipped, error))
            return false;
        if (skipped)
            first_passed = passed++ ? first_passed : name;
        else
            read++;
    }
    if (!read)
        return qn_fail(error, QN_ERROR_NOT_FOUND,
                       "the folder has no .txt, .json, .csv, .tsv or .po file of strings, and no scene");
    if (passed) {
        qn_error warning;
        qn_fail(&warning, QN_ERROR_UNSUPPORTED,
                "passed over %zu of its files, such as %s; name one to have it read as plain text", passed,
                qn_name_base(first_passed));
        qn_error_blame(&warning, folder);
        qn_context_warn(context, &warning);
    }
    return true;
}

bool qn_walk_strings(qn_context *context, const char *name, const qn_string_visitor *visitor,
                     qn_error *error) {
    if (!qn_given(visitor, error))
        return false;
    if (!qn_store_is_folder(context, name))
        return walk_file(context, name, visitor, NULL, error);
    qn_listing listing;
    if (!qn_store_list(context, name, true, &listing, error))
        return false;
    bool walked = walk_listing(context, name, &listing, visitor, error);
    if (!walked)
        qn_error_blame(error, name);
    qn_listing_free(context, &listing);
    return walked;
}
