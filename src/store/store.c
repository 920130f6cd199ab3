#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "store/name.h"
#include "store/stamp.h"

qn_blob *qn_store_read(qn_context *context, const char *name, qn_error *error) {
    return qn_file_read(context, name, 1 << 20, error);
}

qn_blob *qn_store_read_stamped(qn_context *context, const char *name, qn_stamp *stamp, qn_error *error) {
    qn_os_status(name, true, &stamp->status);
    return qn_store_read(context, name, error);
}

bool qn_store_is_current(qn_context *context, const char *name, qn_stamp *stamp) {
    (void)context;
    qn_file_status status;
    return qn_os_status(name, true, &status) && memcmp(&status, &stamp->status, sizeof status) == 0;
}

bool qn_store_exists(qn_context *context, const char *name) {
    (void)context;
    return qn_os_status(name, true, &(qn_file_status){0}) == QN_FILE_PLAIN;
}

bool qn_store_is_folder(qn_context *context, const char *name) {
    (void)context;
    return qn_os_status(name, true, &(qn_file_status){0}) == QN_FILE_FOLDER;
}

bool qn_store_resolve_in(qn_context *context, const char *root, const char *written, qn_name *found,
                         qn_error *error) {
    if (!qn_name_canonical(root, found, error) ||
        !qn_name_append(found, qn_name_root_length(written) ? qn_name_base(written) : written, error))
        return false;
    if (qn_store_exists(context, found->text))
        return true;
    qn_fail(error, QN_ERROR_NOT_FOUND, "No such file or directory");
    qn_error_blame(error, found->text);
    return false;
}

bool qn_store_resolve(qn_context *context, const char *asset, const char *written, qn_name *found,
                      qn_error *error) {
    qn_name folder;
    return qn_name_canonical(asset, &folder, error) && qn_name_ascend(&folder, error) &&
           qn_store_resolve_in(context, folder.text, written, found, error);
}

typedef struct walk {
    qn_context *context;
    bool recursive;
    qn_name at;
    QN_ARRAY(char *) names;
} walk;

static bool visit(void *user, const char *name, qn_file_kind kind, qn_error *error) {
    walk *state = user;
    if (!qn_name_append(&state->at, name, error))
        return false;
    if (kind == QN_FILE_FOLDER && state->recursive && !qn_os_list(state->at.text, visit, state, error))
        return false;
    if (qn_store_exists(state->context, state->at.text) &&
        !(qn_array_push(state->context, &state->names, NULL, error) &&
          (state->names.items[state->names.count - 1] =
               qn_copy_text(state->context, state->at.text, QN_TO_NUL, error))))
        return false;
    return qn_name_ascend(&state->at, error);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool qn_store_list(qn_context *context, const char *folder, bool recursive, qn_listing *listing,
                   qn_error *error) {
    walk state = {.context = context, .recursive = recursive};
    bool listed = qn_name_canonical(folder, &state.at, error) && qn_os_list(folder, visit, &state, error);
    *listing = (qn_listing){(const char *const *)state.names.items, state.names.count};
    if (!listed) {
        qn_error_blame(error, folder);
        qn_listing_free(context, listing);
    } else if (listing->count) {
        qsort(state.names.items, listing->count, sizeof(char *), by_bytes);
    }
    return listed;
}

void qn_listing_free(qn_context *context, qn_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        qn_free(context, (void *)listing->names[i]);
    qn_free(context, (void *)listing->names);
    *listing = (qn_listing){0};
}
