#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <quoin/limits.h>

#include "base/blob.h"
#include "base/context.h"
#include "base/error.h"

static bool fail_with_errno(qn_error *error, const char *path) {
    qn_fail(error, errno == ENOENT ? QN_ERROR_NOT_FOUND : QN_ERROR_IO, "%s", strerror(errno));
    qn_error_blame(error, path);
    return false;
}

typedef struct mapping {
    qn_context *context;
    void *start;
    size_t size;
} mapping;

static void unmap(void *user) {
    mapping *mapped = user;
    munmap(mapped->start, mapped->size);
    qn_free(mapped->context, mapped);
}

static qn_blob *map_whole(qn_context *context, int file, size_t size, qn_error *error) {
    mapping *mapped = qn_new(context, mapping, error);
    if (!mapped)
        return NULL;
    *mapped = (mapping){context, mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0), size};
    if (mapped->start == MAP_FAILED) { /* NOLINT(performance-no-int-to-ptr): libc's macro */
        fail_with_errno(error, NULL);
        qn_free(context, mapped);
        return NULL;
    }
    qn_blob *blob = qn_blob_wrap(context, mapped->start, size, unmap, mapped, error);
    if (!blob)
        unmap(mapped);
    return blob;
}

static qn_blob *read_whole(qn_context *context, int file, size_t size, qn_error *error) {
    uint8_t *data;
    qn_blob *blob = qn_blob_create(context, size, &data, error);
    for (size_t done = 0; blob && done < size;) {
        ssize_t count = read(file, data + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            blob->size = size = done;
        } else if (errno != EINTR) {
            fail_with_errno(error, NULL);
            qn_blob_release(blob);
            return NULL;
        }
    }
    return blob;
}

qn_blob *qn_file_read(qn_context *context, const char *path, size_t map_from, qn_error *error) {
    qn_blob *blob = NULL;
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 || fstat(file, &status) != 0)
        fail_with_errno(error, path);
    else if (!S_ISREG(status.st_mode))
        qn_fail(error, QN_ERROR_IO,
                S_ISDIR(status.st_mode) ? "is a folder, not a file" : "is not a plain file");
    else if (status.st_size > QN_MAX_FILE_BYTES)
        qn_fail(error, QN_ERROR_LIMIT, "is larger than the limit of %d bytes", QN_MAX_FILE_BYTES);
    else if (status.st_size > 0 && (size_t)status.st_size >= map_from)
        blob = map_whole(context, file, (size_t)status.st_size, error);
    else
        blob = read_whole(context, file, (size_t)status.st_size, error);
    if (file >= 0)
        close(file);
    if (!blob)
        qn_error_blame(error, path);
    return blob;
}

static bool write_and_close(int file, const uint8_t *data, size_t size) {
    while (size) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            break;
        data += QN_MAX(count, 0);
        size -= (size_t)QN_MAX(count, 0);
    }
    return close(file) == 0 && size == 0;
}

bool qn_output_add(qn_output *output, const char *path, const void *data, size_t size, qn_error *error) {
    enum {
        SUFFIX_ROOM = 48
    };
    size_t path_size = strlen(path) + 1;
    if (!qn_array_reserve(output->context, &output->files, output->files.count + 1, error))
        return false;
    char *names = qn_alloc(output->context, path_size * 2 + SUFFIX_ROOM, 1, error);
    if (!names)
        return false;
    qn_pending_file pending = {memcpy(names, path, path_size), names + path_size};
    int file;
    do {
        snprintf(pending.temporary, path_size + SUFFIX_ROOM, "%s.%u-%u.tmp", path, (unsigned)getpid(),
                 (unsigned)qn_context_new_id(output->context));
        file = open(pending.temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0) {
        fail_with_errno(error, path);
        qn_free(output->context, names);
        return false;
    }
    output->files.items[output->files.count++] = pending;
    return write_and_close(file, data, size) || fail_with_errno(error, path);
}

bool qn_output_commit(qn_output *output, qn_error *error) {
    bool renamed = true;
    for (size_t i = 0; renamed && i < output->files.count; i++) {
        qn_pending_file *file = &output->files.items[i];
        renamed = rename(file->temporary, file->path) == 0 || fail_with_errno(error, file->path);
        if (renamed)
            file->temporary = NULL;
    }
    qn_output_abandon(output);
    return renamed;
}

void qn_output_abandon(qn_output *output) {
    for (size_t i = 0; i < output->files.count; i++) {
        if (output->files.items[i].temporary)
            unlink(output->files.items[i].temporary);
        qn_free(output->context, output->files.items[i].path);
    }
    qn_array_free(output->context, &output->files);
}

bool qn_file_write(qn_context *context, const char *path, const void *data, size_t size, qn_error *error) {
    qn_output output = {.context = context};
    bool written = qn_output_add(&output, path, data, size, error) && qn_output_commit(&output, error);
    qn_output_abandon(&output);
    return written;
}
