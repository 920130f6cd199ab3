/* Choosing a source for a path or for bytes, and the two simplest: one file, and the host's opener. */
#include "store/source.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "store/name.h"
#include "store/store.h"

bool qn_fail_absent(qn_error *error) {
    return qn_fail(error, QN_ERROR_NOT_FOUND, "No such file or directory");
}

void *qn_source_create(qn_context *context, const qn_source_kind *kind, size_t size, qn_error *error) {
    qn_source *source = qn_alloc_zeroed(context, size, 1, error);
    if (source)
        *source = (qn_source){.kind = kind, .context = context};
    return source;
}

void qn_source_close(qn_source *source) {
    if (!source)
        return;
    if (source->kind->close)
        source->kind->close(source);
    qn_free(source->context, source->at);
    qn_free(source->context, source);
}

static char *copy_prefix(qn_context *context, const char *folder, qn_error *error) {
    qn_name at;
    if (!qn_name_canonical(folder ? folder : "", &at, error))
        return NULL;
    if (!qn_name_within(at.text, "")) {
        qn_fail(error, QN_ERROR_ARGUMENT, "cannot mount at %s, which is not a relative folder", folder);
        return NULL;
    }
    at.text[at.length] = '/';
    return qn_copy_text(context, at.text, at.length + (at.length > 0), error);
}

qn_source *qn_source_place(qn_source *source, const qn_mount_options *options, qn_error *error) {
    if (!source || (source->at = copy_prefix(source->context, options ? options->at : NULL, error)))
        return source;
    qn_source_close(source);
    return NULL;
}

typedef struct single_file {
    qn_source source;
    qn_blob *bytes;
    char name[];
} single_file;

static qn_file_kind find_single(qn_source *source, char *name, qn_file_status *status) {
    (void)status;
    const single_file *file = (single_file *)source;
    size_t length = strlen(name);
    if (qn_name_compare_folded(name, length, file->name, strlen(file->name)) != 0)
        return QN_FILE_ABSENT;
    memcpy(name, file->name, length + 1);
    return QN_FILE_PLAIN;
}

static qn_blob *read_single(qn_source *source, const char *name, qn_file_status *status, qn_error *error) {
    (void)status;
    const single_file *file = (single_file *)source;
    return strcmp(name, file->name) == 0 || qn_fail_absent(error) ? qn_blob_retain(file->bytes) : NULL;
}

static bool list_single(qn_source *source, const char *folder, qn_gathering *names, qn_error *error) {
    (void)folder;
    return qn_gather(names, ((single_file *)source)->name, error);
}

static void close_single(qn_source *source) {
    qn_blob_release(((single_file *)source)->bytes);
}

qn_source *qn_source_from_memory(qn_context *context, const char *name, qn_blob *bytes,
                                 const qn_mount_options *options, qn_error *error) {
    static const qn_source_kind kind = {
        .find = find_single, .read = read_single, .list = list_single, .close = close_single};
    qn_key key = options ? options->key : (qn_key){0};
    /* A pack whose first bytes are damaged must not pass for some other file. */
    if (qn_is_pack(bytes) || key.size || qn_name_has_extension(name, "qpack"))
        return qn_source_place(qn_source_from_pack(context, name, bytes, key, error), options, error);
    const char *base = qn_name_base(name);
    size_t size = strlen(base) + 1;
    single_file *file = qn_source_create(context, &kind, sizeof *file + size, error);
    if (!file)
        return NULL;
    file->bytes = qn_blob_retain(bytes);
    memcpy(file->name, base, size);
    return qn_source_place(&file->source, options, error);
}

static bool may_map(qn_store *store, const char *path, uint64_t size) {
    qn_store_enter(store);
    bool is_mapped = qn_store_keeping(&store->system, path, size) == QN_KEEP_MAPPED;
    qn_store_leave(store);
    return is_mapped;
}

qn_source *qn_source_from_path(qn_context *context, const char *path, const qn_mount_options *options,
                               qn_error *error) {
    qn_source *source = NULL;
    qn_file_status status = {0};
    if (qn_os_status(path, true, &status) == QN_FILE_FOLDER) {
        source = qn_source_place(qn_source_from_folder(context, path, error), options, error);
    } else {
        qn_blob *bytes =
            qn_file_read(context, path, may_map(context->store, path, status.size) ? 0 : SIZE_MAX, error);
        source = bytes ? qn_source_from_memory(context, path, bytes, options, error) : NULL;
        qn_blob_release(bytes);
    }
    if (!source)
        qn_error_blame(error, path);
    return source;
}

typedef struct host_files {
    qn_source source;
    qn_opener opener;
} host_files;

static qn_blob *read_host(qn_source *source, const char *name, qn_file_status *status, qn_error *error) {
    (void)status;
    const qn_opener *opener = &((host_files *)source)->opener;
    qn_fail_absent(error);
    return opener->open(opener->user, source->context, name, error);
}

static qn_file_kind find_host(qn_source *source, char *name, qn_file_status *status) {
    const qn_opener *opener = &((host_files *)source)->opener;
    if (opener->exists)
        return opener->exists(opener->user, name) ? QN_FILE_PLAIN : QN_FILE_ABSENT;
    qn_error error;
    qn_blob *bytes = read_host(source, name, status, &error);
    bool exists = bytes || error.kind != QN_ERROR_NOT_FOUND;
    qn_blob_release(bytes);
    return exists ? QN_FILE_PLAIN : QN_FILE_ABSENT;
}

qn_source *qn_source_from_opener(qn_context *context, const qn_opener *opener,
                                 const qn_mount_options *options, qn_error *error) {
    static const qn_source_kind kind = {.find = find_host, .read = read_host};
    if (!opener->open) {
        qn_fail(error, QN_ERROR_ARGUMENT, "an opener needs its open function");
        return NULL;
    }
    host_files *files = qn_source_create(context, &kind, sizeof *files, error);
    if (!files)
        return NULL;
    files->opener = *opener;
    files->source.opaque = true;
    return qn_source_place(&files->source, options, error);
}
