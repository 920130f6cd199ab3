/* Giving each file of a project to the reader of its format. */
#include "formats/strings/files.h"

#include <quoin/asset.h>
#include <quoin/encoding.h>
#include <string.h>

#include "base/bytes.h"
#include "base/context.h"
#include "base/error.h"
#include "formats/strings/walk.h"
#include "formats/zip.h"
#include "store/name.h"
#include "store/peek.h"

typedef bool text_walker(qn_string_walk *walk);

static bool walk_lines(qn_string_walk *walk) {
    for (; walk->at < walk->end; qn_walk_take(walk)) {
        const char *start = walk->at;
        qn_walk_to_line_end(walk);
        if (!qn_walk_visit(walk, walk->line, start, (size_t)(walk->at - start)))
            return false;
    }
    return true;
}

/* These formats cannot be told from plain text by their content. */
static text_walker *walker_for(const char *name) {
    static const struct {
        const char *extension;
        text_walker *walk;
    } kinds[] = {{"json", qn_walk_json},      {"csv", qn_walk_csv},        {"tsv", qn_walk_csv},
                 {"po", qn_walk_po},          {"pot", qn_walk_po},         {"txt", walk_lines},
                 {"lua", qn_walk_lua},        {"js", qn_walk_javascript},  {"mjs", qn_walk_javascript},
                 {"cjs", qn_walk_javascript}, {"ts", qn_walk_javascript},  {"mts", qn_walk_javascript},
                 {"cts", qn_walk_javascript}, {"jsx", qn_walk_javascript}, {"tsx", qn_walk_javascript}};
    for (size_t i = 0; i < QN_COUNT(kinds); i++)
        if (qn_name_has_extension(name, kinds[i].extension))
            return kinds[i].walk;
    return NULL;
}

static bool names_workbook(const char *name) {
    return qn_name_has_extension(name, "xlsx") || qn_name_has_extension(name, "xlsm");
}

bool qn_is_strings_file(const char *name) {
    return name && (walker_for(name) || names_workbook(name) || qn_name_has_extension(name, "xml"));
}

/* Why the strings of a file are out of reach, or NULL if they are not. */
static const char *find_obstacle(const char *name, const qn_blob *source) {
    static const char *const signs[][2] = {
        {"\xD0\xCF\x11\xE0", "is an old or encrypted workbook: save it as .xlsx or .csv, with no password"},
        {"\xDE\x12\x04\x95", "is a compiled catalogue: give the .po that it was made from"},
        {"\033Lua", "is compiled Lua: give its source"},
        {"\033LJ", "is compiled Lua: give its source"},
    };
    for (size_t i = 0; i < QN_COUNT(signs); i++)
        if (qn_starts_with(source->data, source->size, signs[i][0]))
            return signs[i][1];
    return strncmp(qn_name_base(name), "~$", 2) == 0 ? "is only the lock of a workbook that is open" : NULL;
}

bool qn_has_readable_strings(const char *name, const qn_blob *source) {
    return qn_is_strings_file(name) && !find_obstacle(name, source);
}

static bool walk_text(qn_string_walk *walk, qn_blob *source, const char *encoding) {
    text_walker *how = walker_for(walk->file) ? walker_for(walk->file) : qn_walk_source;
    qn_blob *text = qn_decode_text(walk->context, source, encoding, walk->error);
    bool walked = text;
    if (text && text->size) {
        walk->at = (const char *)text->data;
        walk->end = walk->at + text->size;
        /* Qt's catalogues share TypeScript's extension. */
        bool is_xml =
            how == qn_walk_javascript && (qn_walk_sees(walk, "<?xml") || qn_walk_sees(walk, "<!DOCTYPE"));
        walked = is_xml ? qn_walk_xml(walk, text, "UTF-8") : how(walk);
    }
    qn_blob_release(text);
    return walked;
}

static bool walk_strings(qn_string_walk *walk, qn_blob *source) {
    const qn_string_visitor *visitor = walk->visitor;
    if (qn_is_zip(source) || names_workbook(walk->file))
        return qn_walk_workbook(walk, source);
    char declared[QN_ENCODING_NAME_SIZE];
    if (walker_for(walk->file) == qn_walk_po && qn_po_encoding(source, declared))
        return walk_text(walk, source, declared);
    const char *encoding = visitor->choose_encoding
                               ? visitor->choose_encoding(visitor->user, walk->file, source)
                               : visitor->encoding;
    return qn_name_has_extension(walk->file, "xml") ? qn_walk_xml(walk, source, encoding)
                                                    : walk_text(walk, source, encoding);
}

static bool walk_source(qn_string_walk walk, qn_blob *source, qn_asset_kind kind) {
    return (kind == QN_ASSET_SCENE ? qn_walk_scene(&walk, source) : walk_strings(&walk, source)) ||
           qn_blame(walk.error, walk.file);
}

static bool walk_named_file(qn_string_walk walk) {
    qn_blob *source = qn_store_read(walk.context, walk.file, walk.error);
    if (!source)
        return false;
    const char *obstacle = find_obstacle(walk.file, source);
    bool walked = obstacle ? qn_fail(walk.error, QN_ERROR_UNSUPPORTED, "%s", obstacle) ||
                                 qn_blame(walk.error, walk.file)
                           : walk_source(walk, source, qn_identify(walk.context, source, walk.file));
    qn_blob_release(source);
    return walked;
}

typedef struct tally {
    size_t read, passed;
    const char *first_passed;
} tally;

static bool walk_found_file(qn_string_walk walk, tally *files) {
    qn_file_status status;
    qn_blob *source = qn_store_peek(walk.context, walk.file, &status, walk.error);
    if (!source)
        return false;
    qn_asset_kind kind = qn_identify(walk.context, source, walk.file);
    bool walked = true;
    if (kind == QN_ASSET_SCENE || kind == QN_ASSET_STRINGS) {
        files->read++;
        walked = qn_inputs_note(walk.context, &status, walk.error) && walk_source(walk, source, kind);
    } else if (!walk.visitor->pass_over) {
        files->first_passed = files->passed++ ? files->first_passed : walk.file;
    } else if (kind == QN_ASSET_OTHER) {
        walk.visitor->pass_over(walk.visitor->user, walk.file);
    }
    qn_blob_release(source);
    return walked;
}

static bool walk_listing(qn_string_walk walk, const qn_listing *listing) {
    const char *folder = walk.file;
    qn_name root;
    if (!qn_name_canonical(folder, &root, walk.error))
        return false;
    tally files = {0};
    for (size_t i = 0; i < listing->count; i++) {
        walk.file = listing->names[i];
        const char *inner = qn_name_within(walk.file, root.text);
        if (!(inner && qn_name_hidden_length(inner)) && !walk_found_file(walk, &files))
            return false;
    }
    if (!files.read)
        return qn_fail(walk.error, QN_ERROR_NOT_FOUND,
                       "the folder has no .txt, .json, .csv, .xlsx, .po, .xml, .lua, .js or .ts file of "
                       "strings, and no scene");
    if (files.passed) {
        qn_error warning;
        qn_fail(&warning, QN_ERROR_UNSUPPORTED,
                "passed over %zu of its files, such as %s; name one to have it read as plain text",
                files.passed, qn_name_base(files.first_passed));
        qn_error_blame(&warning, folder);
        qn_context_warn(walk.context, &warning);
    }
    return true;
}

bool qn_walk_strings(qn_context *context, const char *name, const qn_string_visitor *visitor,
                     qn_error *error) {
    if (!qn_given(context, error) || !qn_given(name, error) || !qn_given(visitor, error) ||
        !qn_given(visitor->visit, error))
        return false;
    qn_string_walk walk = {context, visitor, name, .line = 1, .error = error};
    if (!qn_store_is_folder(context, name))
        return walk_named_file(walk);
    qn_listing listing;
    if (!qn_store_list(context, name, true, &listing, error))
        return false;
    bool walked = walk_listing(walk, &listing) || qn_blame(error, name);
    qn_listing_free(context, &listing);
    return walked;
}
