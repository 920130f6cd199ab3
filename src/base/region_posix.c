/* A region is a file in memory. Its holders share a lock on it, which the kernel takes back however they
 * end, so whoever can lock it alone knows that it is abandoned. Only such a one deletes it. */
#include "base/region.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <quoin/limits.h>

#include "base/error.h"

/* Where shm_open keeps its objects on Linux. Elsewhere those cannot be locked or listed, and the pages of
 * a plain file are shared just as well. */
#ifdef __linux__
#define REGION_FOLDER "/dev/shm"
#else
#define REGION_FOLDER "/tmp"
#endif

enum {
    MODE_UNFINISHED = S_IRUSR | S_IWUSR,
    MODE_WHOLE = S_IRUSR,
};

typedef struct region_path {
    char text[QN_MAX_SHARE_NAME_BYTES + 64];
} region_path;

static region_path path_of_region(const char *name, unsigned slot) {
    region_path path;
    snprintf(path.text, sizeof path.text, REGION_FOLDER "/quoin-%lu-%u-%s", (unsigned long)geteuid(), slot,
             name);
    return path;
}

/* Anyone may put a file in that folder, so a name proves nothing. */
static bool is_ours(int file, struct stat *status) {
    return fstat(file, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
           status->st_nlink == 1 && !(status->st_mode & (S_IRWXG | S_IRWXO));
}

static bool delete_if_abandoned(int file, const char *path) {
    struct stat status;
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        return false;
    if (is_ours(file, &status))
        unlink(path);
    return true;
}

static void close_region(int file, const char *path) {
    delete_if_abandoned(file, path);
    /* Closing is not enough, since a mapping would keep the lock. */
    flock(file, LOCK_UN);
    close(file);
}

static int open_existing(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

static bool hold_region(int file, struct stat *status) {
    return flock(file, LOCK_SH | LOCK_NB) == 0 && is_ours(file, status);
}

qn_region_outcome qn_region_create(const char *name, const qn_blob *bytes, qn_region *region,
                                   qn_error *error) {
    region_path path = path_of_region(name, region->slot);
    int file = open(path.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, MODE_UNFINISHED);
    if (file < 0 && errno == EEXIST)
        return QN_REGION_SLOT_TAKEN;
    if (file < 0) {
        /* Android has no such folder, and a sandbox, as on iOS, forbids it. */
        bool barred = errno == ENOENT || errno == EPERM || errno == EACCES || errno == EROFS;
        qn_fail(error, barred ? QN_ERROR_UNSUPPORTED : QN_ERROR_IO,
                "cannot make shared memory in " REGION_FOLDER ": %s", strerror(errno));
        return QN_REGION_FAILED;
    }
    /* Until it is locked, another process may take it for abandoned. */
    struct stat status;
    if (!hold_region(file, &status)) {
        close_region(file, path.text);
        return QN_REGION_SLOT_TAKEN;
    }
    /* Written, not mapped: running out of room is then an error instead of a signal. */
    qn_region_preface preface = {.serial = region->serial, .size = bytes->size};
    qn_error cause = {.message = "its mode cannot be set"};
    if (!qn_os_write(file, (const uint8_t *)&preface, sizeof preface, &cause) ||
        !qn_os_write(file, bytes->data, bytes->size, &cause) || fchmod(file, MODE_WHOLE) != 0) {
        close_region(file, path.text);
        qn_fail(error, QN_ERROR_IO, "cannot fill shared memory in " REGION_FOLDER ": %s", cause.message);
        return QN_REGION_FAILED;
    }
    region->handle = file;
    region->size = bytes->size;
    region->process = getpid();
    return QN_REGION_MADE;
}

bool qn_region_open(const char *name, qn_region *region) {
    region_path path = path_of_region(name, region->slot);
    int file = open_existing(path.text);
    if (file < 0)
        return false;
    struct stat status;
    qn_region_preface preface;
    if (delete_if_abandoned(file, path.text) || !hold_region(file, &status) ||
        (status.st_mode & S_IRWXU) != MODE_WHOLE ||
        pread(file, &preface, sizeof preface, 0) != sizeof preface || preface.size > QN_MAX_FILE_BYTES ||
        fstat(file, &status) != 0 || preface.size + sizeof preface != (uint64_t)status.st_size) {
        close_region(file, path.text);
        return false;
    }
    *region = (qn_region){file, region->slot, preface.serial, (size_t)preface.size, getpid()};
    return true;
}

qn_blob *qn_region_map(qn_context *context, const qn_region *region, qn_error *error) {
    return qn_os_map(context, region->handle, sizeof(qn_region_preface), region->size, error);
}

void qn_region_let_go(const char *name, const qn_region *region) {
    /* A forked child shares its parent's lock, and must leave that alone. */
    if (region->process != getpid())
        close((int)region->handle);
    else
        close_region((int)region->handle, path_of_region(name, region->slot).text);
}

static bool reclaim_entry(void *prefix, const char *entry, qn_file_kind kind, qn_error *error) {
    (void)error;
    region_path path;
    if (kind != QN_FILE_PLAIN || strncmp(entry, prefix, strlen(prefix)) != 0 ||
        (size_t)snprintf(path.text, sizeof path.text, REGION_FOLDER "/%s", entry) >= sizeof path.text)
        return true;
    int file = open_existing(path.text);
    if (file >= 0)
        close_region(file, path.text);
    return true;
}

void qn_region_reclaim(void) {
    char prefix[32];
    snprintf(prefix, sizeof prefix, "quoin-%lu-", (unsigned long)geteuid());
    qn_os_list(REGION_FOLDER, reclaim_entry, prefix, NULL);
}

void qn_region_pause(void) {
    struct timespec left = {.tv_nsec = 10 * QN_MILLISECOND};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}
