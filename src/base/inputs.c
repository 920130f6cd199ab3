#include "base/inputs.h"

#include <string.h>

#include "base/context.h"
#include "base/error.h"

void qn_inputs_init(qn_context *context, bool is_protected) {
    context->inputs = (qn_inputs){.is_protected = is_protected, .keys.context = context};
    qn_mutex_init(&context->inputs.lock);
}

void qn_inputs_free(qn_context *context) {
    qn_map_free(context, &context->inputs.files);
    qn_arena_free(&context->inputs.keys);
    qn_mutex_destroy(&context->inputs.lock);
}

bool qn_inputs_note(qn_context *context, const qn_file_status *file, qn_error *error) {
    qn_inputs *inputs = &context->inputs;
    if (!inputs->is_protected || !file->number)
        return true;
    uint64_t key[] = {file->device, file->number};
    qn_mutex_lock(&inputs->lock);
    bool noted = qn_map_find(&inputs->files, key, sizeof key);
    void *kept = noted ? NULL : qn_arena_alloc(&inputs->keys, 1, sizeof key, error);
    if (kept)
        noted = qn_map_put(context, &inputs->files, memcpy(kept, key, sizeof key), sizeof key, kept, error);
    qn_mutex_unlock(&inputs->lock);
    return noted;
}

bool qn_inputs_check_output(qn_context *context, const char *path, qn_error *error) {
    qn_inputs *inputs = &context->inputs;
    qn_file_status file;
    if (!inputs->is_protected || qn_os_status(path, true, &file) != QN_FILE_PLAIN)
        return true;
    uint64_t key[] = {file.device, file.number};
    qn_mutex_lock(&inputs->lock);
    bool is_input = qn_map_find(&inputs->files, key, sizeof key);
    qn_mutex_unlock(&inputs->lock);
    return !is_input || qn_fail_as_input(error, path);
}

bool qn_fail_as_input(qn_error *error, const char *path) {
    qn_fail(error, QN_ERROR_ARGUMENT, "is one of the inputs, so it was not replaced: name another output");
    return qn_blame(error, path);
}
