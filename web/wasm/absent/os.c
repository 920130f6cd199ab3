/* A page has no files of the operating system. Linked in place of os_posix.c, these keep WASI out of the
 * module, and let the optimiser drop the store's code for folders. */
#include "base/os.h"
#include "base/error.h"

qn_file_kind qn_os_status(const char *path, bool follow_link, qn_file_status *status) {
    return QN_FILE_ABSENT;
}

qn_file_kind qn_os_file_status(qn_os_file file, qn_file_status *status) {
    return QN_FILE_ABSENT;
}

bool qn_os_real_path(const char *path, char *real, size_t capacity) {
    return false;
}

bool qn_os_home(char *real, size_t capacity) {
    return false;
}

bool qn_os_list(const char *folder, qn_os_visitor *visit, void *user, qn_error *error) {
    return qn_fail(error, QN_ERROR_NOT_FOUND, "a page has no folders");
}

bool qn_os_open(const char *path, qn_os_file *file, qn_error *error) {
    return qn_fail(error, QN_ERROR_NOT_FOUND, "a page has no files by absolute path");
}

int64_t qn_os_date(void) {
    return 0;
}

int64_t qn_os_ticks(void) {
    return 0;
}
