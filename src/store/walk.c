#include "store/walk.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "store/name.h"
#include "store/store.h"

typedef struct ancestor {
    qn_file_status status;
    const struct ancestor *parent;
} ancestor;

typedef struct folder_walk {
    const qn_source *source;
    qn_name *path;
    qn_gathering *names;
    const ancestor *folders; /* being listed, the innermost first */
    size_t linked_folders;
} folder_walk;

static bool enter_folder(folder_walk *state, qn_error *error);

static QN_NOINLINE bool check_link(const folder_walk *state, qn_error *error) {
    const qn_source *source = state->source;
    qn_name real;
    if (!source->root[0] || !qn_name_real(state->path->text, &real) ||
        qn_name_within(real.text, source->root) || qn_store_allows(source->context->store, real.text))
        return true;
    return qn_fail(error, QN_ERROR_IO,
                   "is a link to %s, which is outside the folder and has not been allowed", real.text);
}

static bool take_entry(folder_walk *state, qn_file_kind kind, qn_error *error) {
    const char *path = state->path->text;
    bool linked = kind == QN_FILE_LINK;
    if (linked)
        kind = qn_os_status(path, true, &(qn_file_status){0});
    if (kind != QN_FILE_PLAIN && !(kind == QN_FILE_FOLDER && state->names->recursive))
        return true;
    if (linked && !check_link(state, error))
        return false;
    if (kind == QN_FILE_FOLDER) {
        /* Links that fork and meet again can lead to one folder by more ways than could ever be listed. */
        if (linked && ++state->linked_folders > QN_MAX_LINKED_FOLDERS)
            return qn_fail(error, QN_ERROR_LIMIT, "is past the limit of %d links to folders",
                           QN_MAX_LINKED_FOLDERS);
        return enter_folder(state, error);
    }
    if (!state->source->root[0])
        return qn_gather(state->names, path, error);
    const char *name = qn_name_within(path, state->source->root);
    if (strchr(name, '\\'))
        return qn_fail(error, QN_ERROR_FORMAT, "has a backslash in its name, which games take for a slash");
    return qn_gather(state->names, name, error);
}

static bool visit_entry(void *user, const char *name, qn_file_kind kind, qn_error *error) {
    folder_walk *state = user;
    qn_name *path = state->path;
    size_t length = path->length;
    if (!qn_name_add_part(path, name, strlen(name), error) || !take_entry(state, kind, error))
        return qn_blame(error, path->text);
    path->text[path->length = length] = 0;
    return true;
}

static bool enter_folder(folder_walk *state, qn_error *error) {
    ancestor here = {.parent = state->folders};
    qn_os_status(state->path->text, true, &here.status);
    for (const ancestor *outer = here.parent; outer; outer = outer->parent)
        if (qn_file_is_same(&outer->status, &here.status))
            return true;
    state->folders = &here;
    bool listed = qn_os_list(state->path->text, visit_entry, state, error);
    state->folders = here.parent;
    return listed;
}

bool qn_walk(const qn_source *source, qn_name *path, qn_gathering *names, qn_error *error) {
    folder_walk state = {.source = source, .path = path, .names = names};
    return (check_link(&state, error) && enter_folder(&state, error)) || qn_blame(error, path->text);
}
