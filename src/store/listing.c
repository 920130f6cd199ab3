/* Listing a folder across the sources. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "store/name.h"
#include "store/store.h"

bool qn_gather(qn_gathering *names, const char *name, qn_error *error) {
    if (++names->count > QN_MAX_LISTED_FILES)
        return qn_fail(error, QN_ERROR_LIMIT, "is past the limit of %d files", QN_MAX_LISTED_FILES);
    qn_buffer_append_text(&names->text, names->prefix);
    qn_buffer_append(&names->text, name, strlen(name) + 1);
    return !names->text.failed || qn_fail_memory(error);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* One block holds the pointers and then the text. */
bool qn_gathering_finish(qn_gathering *names, qn_listing *listing, qn_error *error) {
    size_t size = names->text.bytes.count;
    const char **sorted = qn_alloc(names->text.context, names->count * sizeof(char *) + size, 1, error);
    *listing = (qn_listing){.names = sorted};
    if (sorted && size) {
        const char *text = memcpy(sorted + names->count, names->text.bytes.items, size);
        for (size_t i = 0; i < names->count; i++, text += strlen(text) + 1)
            sorted[i] = text;
        qsort(sorted, names->count, sizeof(char *), by_bytes);
        for (size_t i = 0; i < names->count; i++)
            if (!listing->count || strcmp(sorted[listing->count - 1], sorted[i]) != 0)
                sorted[listing->count++] = sorted[i];
    }
    qn_buffer_free(&names->text);
    return sorted;
}

void qn_listing_free(qn_context *context, qn_listing *listing) {
    if (!listing)
        return;
    qn_free(context, (void *)listing->names);
    *listing = (qn_listing){0};
}

/* How many folders below `folder` a source is mounted, or -1 if it is not in there. */
static int depth_below(const qn_source *source, const qn_name *folder) {
    size_t length = folder->length;
    if (!source->at || strlen(source->at) < length || (length && source->at[length] != '/') ||
        qn_name_compare_folded(source->at, length, folder->text, length) != 0)
        return -1;
    int depth = 0;
    for (const char *at = source->at + length + (length > 0); *at; at++)
        depth += *at == '/';
    return depth;
}

/* Adds to `names`, unless that is NULL, and sets `*found` if the source has such a folder. */
static bool list_source(qn_source *source, qn_name *folder, qn_gathering *names, bool *found,
                        qn_error *error) {
    int depth = depth_below(source, folder);
    char *part = depth >= 0 ? folder->text + folder->length : qn_source_part(source, folder->text);
    if (depth < 0 && (!part || source->kind->find(source, part, &(qn_file_status){0}) != QN_FILE_FOLDER))
        return true;
    *found = true;
    if (!names || !source->kind->list || (depth > 0 && !names->recursive))
        return true;
    names->prefix = source->at ? source->at : "";
    return source->kind->list(source, part, names, error);
}

static bool list_sources(qn_store *store, const char *folder, qn_gathering *names, qn_error *error) {
    qn_name spelled;
    bool found = false;
    qn_store_enter(store);
    bool listed = qn_store_spell(store, folder, &spelled, error);
    for (qn_source *source = qn_store_sources_for(store, folder); listed && source; source = source->below)
        listed = list_source(source, &spelled, names, &found, error);
    qn_store_leave(store);
    return (listed && (found || qn_fail(error, QN_ERROR_NOT_FOUND, "no such folder"))) ||
           qn_blame(error, folder);
}

bool qn_store_is_folder(qn_context *context, const char *name) {
    return context && list_sources(context->store, name, NULL, NULL);
}

bool qn_store_list(qn_context *context, const char *folder, bool recursive, qn_listing *listing,
                   qn_error *error) {
    if (!qn_given(context, error))
        return false;
    qn_gathering names = {.text = {.context = context}, .recursive = recursive};
    if (list_sources(context->store, folder, &names, error))
        return qn_gathering_finish(&names, listing, error);
    qn_buffer_free(&names.text);
    *listing = (qn_listing){0};
    return false;
}
