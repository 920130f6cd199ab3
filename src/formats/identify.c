/* Telling what a file of a project is, without loading it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include <quoin/asset.h>
#include <quoin/charset.h>
#include <quoin/pack.h>
#include <quoin/swf.h>
#include <string.h>

#include "base/ascii.h"
#include "base/bytes.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "draw/qsheet.h"
#include "font/bitmap/qfont.h"
#include "formats/font/bmfont_binary.h"
#include "formats/plist.h"
#include "formats/strings/files.h"
#include "store/name.h"

static qn_asset_kind kind_by_extension(const char *name) {
    static const struct {
        char extension[8];
        qn_asset_kind kind;
    } kinds[] = {{"csb", QN_ASSET_SCENE}, {"csd", QN_ASSET_SCENE},  {"qscene", QN_ASSET_SCENE},
                 {"fnt", QN_ASSET_FONT},  {"qfont", QN_ASSET_FONT}, {"ttf", QN_ASSET_FONT},
                 {"otf", QN_ASSET_FONT},  {"ttc", QN_ASSET_FONT},   {"qpack", QN_ASSET_PACK}};
    for (size_t i = 0; i < QN_COUNT(kinds); i++)
        if (qn_name_has_extension(name, kinds[i].extension))
            return kinds[i].kind;
    return QN_ASSET_OTHER;
}

static bool is_binary_font(const qn_blob *bytes) {
    return qn_is_swf(bytes) || qn_starts_with(bytes->data, bytes->size, QN_QFONT_MAGIC) ||
           qn_starts_with(bytes->data, bytes->size, QN_BMF_MAGIC "\3") ||
           qn_starts_with(bytes->data, bytes->size, QN_SXBMFONT_MAGIC);
}

static bool opens_with(qn_context *context, qn_blob *bytes, const char *words) {
    qn_blob *text = qn_decode_text_unchecked(context, bytes, NULL, NULL);
    char start[1024] = "";
    if (text && text->size)
        memcpy(start, text->data, QN_MIN(text->size, sizeof start - 1));
    qn_blob_release(text);
    return strstr(start, words);
}

/* Studio publishes these beside scenes, for the game to read. */
static bool is_studio_data(qn_context *context, const char *name, qn_blob *bytes) {
    return strstr(qn_name_base(name), ".lang.csb") || opens_with(context, bytes, "\"armature_data\"");
}

static json_t *first_member(json_t *container) {
    return json_is_object(container) ? json_object_iter_value(json_object_iter(container))
                                     : json_array_get(container, 0);
}

static bool has_structure(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_object(value) || json_is_array(value);
}

/* Keys alone prove nothing, since a string table may have any. */
static qn_asset_kind kind_of_json(json_t *root) {
    if (json_object_get(first_member(json_object_get(root, "chars")), "xadvance") ||
        (has_structure(root, "atlas") && (has_structure(root, "glyphs") || has_structure(root, "variants"))))
        return QN_ASSET_FONT;
    json_t *textures = json_object_get(root, "textures");
    json_t *frame = first_member(json_object_get(textures ? first_member(textures) : root, "frames"));
    if (has_structure(frame, "frame") || json_is_number(json_object_get(frame, "w")))
        return json_array_size(textures) > 1 ? QN_ASSET_OTHER : QN_ASSET_SHEET;
    /* Spine, DragonBones and Tiled. */
    bool is_art = (has_structure(root, "bones") && has_structure(root, "slots")) ||
                  has_structure(root, "armature") || has_structure(root, "SubTexture") ||
                  has_structure(root, "tilesets");
    return is_art ? QN_ASSET_OTHER : QN_ASSET_STRINGS;
}

/* `keys` ends with NULL. */
static bool mentions(const qn_blob *text, const char *const *keys) {
    while (*keys && !memmem(text->data, text->size, *keys, strlen(*keys)))
        keys++;
    return *keys;
}

static qn_asset_kind kind_of_json_text(qn_context *context, qn_blob *bytes, const qn_blob *text) {
    /* Most string tables have none of the keys that kind_of_json asks about, and so need no parsing. */
    static const char *const asked[] = {"\"xadvance\"", "\"atlas\"",      "\"frames\"",   "\"slots\"",
                                        "\"armature\"", "\"SubTexture\"", "\"tilesets\"", NULL};
    if (!mentions(text, asked))
        return QN_ASSET_STRINGS;
    json_t *root = qn_json_read(context, bytes, NULL, NULL);
    /* A table may have comments and trailing commas. A sheet or a font with those must not pass for one. */
    qn_asset_kind kind =
        root                                                                        ? kind_of_json(root)
        : mentions(text, (const char *[]){"\"sourceSize\"", "\"sourceW\"", NULL})   ? QN_ASSET_SHEET
        : mentions(text, (const char *[]){"\"xadvance\"", "\"atlasBounds\"", NULL}) ? QN_ASSET_FONT
                                                                                    : QN_ASSET_STRINGS;
    json_decref(root);
    return kind;
}

static qn_asset_kind kind_of_plist(json_t *root) {
    if (!root || json_is_object(json_object_get(root, "frames")))
        return QN_ASSET_SHEET;
    return json_object_get(root, "firstChar") ? QN_ASSET_FONT : QN_ASSET_OTHER;
}

static bool is_for_developers(const char *name) {
    static const char *const stems[] = {"cmakelists", "copying", "licence", "license", "ofl", "readme"};
    const char *base = qn_name_base(name);
    for (size_t i = 0; qn_name_has_extension(name, "txt") && i < QN_COUNT(stems); i++)
        if (qn_spells(base, strcspn(base, ".-_"), stems[i]))
            return true;
    return false;
}

qn_asset_kind qn_identify(qn_context *context, qn_blob *bytes, const char *name) {
    if (qn_is_pack(bytes))
        return QN_ASSET_PACK;
    if (qn_is_scene(context, bytes))
        return is_studio_data(context, name, bytes) ? QN_ASSET_OTHER : QN_ASSET_SCENE;
    if (qn_starts_with(bytes->data, bytes->size, QN_QSHEET_MAGIC))
        return QN_ASSET_SHEET;
    qn_asset_kind kind = is_binary_font(bytes) ? QN_ASSET_FONT : kind_by_extension(name);
    if (kind != QN_ASSET_OTHER)
        return kind;
    if (qn_name_has_extension(name, "json")) {
        qn_blob *text = qn_decode_text_unchecked(context, bytes, NULL, NULL);
        kind = text && text->size ? kind_of_json_text(context, bytes, text) : QN_ASSET_STRINGS;
        qn_blob_release(text);
        return kind;
    }
    if (qn_name_has_extension(name, "plist") && qn_is_plist(bytes)) {
        json_t *root = qn_plist_read(context, bytes, NULL);
        kind = kind_of_plist(root);
        json_decref(root);
        return kind;
    }
    /* BMFont's text and XML are often named .txt or .xml. */
    if (opens_with(context, bytes, "common lineHeight="))
        return QN_ASSET_FONT;
    return qn_has_readable_strings(name, bytes) && !is_for_developers(name) ? QN_ASSET_STRINGS
                                                                            : QN_ASSET_OTHER;
}
