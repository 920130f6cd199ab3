#include "store/spelling.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "store/name.h"
#include "store/source.h"

enum {
    MOST_FOLDERS = 1024
};

typedef struct known_folder {
    qn_file_status status;
    bool fresh;
    qn_listing listing; /* in the order of qn_name_compare */
    char path[];
} known_folder;

void qn_spellings_init(qn_spellings *spellings, qn_context *context) {
    *spellings = (qn_spellings){.context = context};
    qn_mutex_init(&spellings->lock);
}

static void free_folder(qn_context *context, known_folder *folder) {
    if (folder)
        qn_listing_free(context, &folder->listing);
    qn_free(context, folder);
}

static void free_folders(qn_spellings *spellings) {
    for (size_t i = 0; i < spellings->folders.capacity; i++)
        free_folder(spellings->context, spellings->folders.entries[i].value);
    qn_map_free(spellings->context, &spellings->folders);
}

void qn_spellings_clear(qn_spellings *spellings) {
    qn_mutex_lock(&spellings->lock);
    free_folders(spellings);
    qn_mutex_unlock(&spellings->lock);
}

void qn_spellings_destroy(qn_spellings *spellings) {
    free_folders(spellings);
    qn_mutex_destroy(&spellings->lock);
}

static bool gather_entry(void *names, const char *name, qn_file_kind kind, qn_error *error) {
    (void)kind;
    return qn_gather(names, name, error);
}

static int by_spelling(const void *a, const void *b) {
    return qn_name_compare(*(const char *const *)a, *(const char *const *)b);
}

static known_folder *remember_folder(qn_spellings *spellings, const char *path, size_t length) {
    qn_context *context = spellings->context;
    if (spellings->folders.count >= MOST_FOLDERS)
        free_folders(spellings);
    known_folder *folder = qn_alloc_zeroed(context, sizeof *folder + length, 1, NULL);
    qn_gathering names = {.text = {.context = context}, .prefix = ""};
    if (!folder || !qn_os_list(path, gather_entry, &names, NULL) ||
        !qn_gathering_finish(&names, &folder->listing, NULL) ||
        !qn_map_put(context, &spellings->folders, memcpy(folder->path, path, length), length, folder, NULL)) {
        qn_buffer_free(&names.text);
        free_folder(context, folder);
        return NULL;
    }
    qsort((void *)folder->listing.names, folder->listing.count, sizeof(char *), by_spelling);
    return folder;
}

static const known_folder *know_folder(qn_spellings *spellings, const char *path) {
    int64_t date = qn_os_date();
    qn_file_status status;
    if (qn_os_status(path, true, &status) != QN_FILE_FOLDER)
        return NULL;
    size_t length = strlen(path);
    known_folder *folder = qn_map_find(&spellings->folders, path, length);
    if (folder && !folder->fresh && memcmp(&folder->status, &status, sizeof status) == 0)
        return folder;
    free_folder(spellings->context, qn_map_remove(&spellings->folders, path, length));
    if ((folder = remember_folder(spellings, path, length))) {
        folder->status = status;
        folder->fresh = qn_file_is_fresh(&status, date);
    }
    return folder;
}

/* Of several spellings, the exact one wins, and then the first. */
static bool correct_from_listing(const qn_listing *listing, char *part, size_t length) {
    size_t first = 0;
    for (size_t end = listing->count; first < end;) {
        size_t middle = (first + end) / 2;
        if (qn_name_compare_folded(listing->names[middle], strlen(listing->names[middle]), part, length) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t last = first;
    for (; last < listing->count; last++) {
        if (qn_name_compare_folded(listing->names[last], strlen(listing->names[last]), part, length) != 0)
            break;
        if (memcmp(listing->names[last], part, length) == 0)
            return false;
    }
    if (last > first)
        memcpy(part, listing->names[first], length);
    return last > first;
}

typedef struct spelling_scan {
    const char *part;
    size_t length;
    char best[QN_MAX_NAME_BYTES + 1];
} spelling_scan;

/* Stops at the exact spelling. */
static bool scan_entry(void *user, const char *name, qn_file_kind kind, qn_error *error) {
    (void)kind, (void)error;
    spelling_scan *scan = user;
    if (qn_name_compare_folded(name, strlen(name), scan->part, scan->length) != 0)
        return true;
    if (!scan->best[0] || strcmp(name, scan->best) < 0)
        memcpy(scan->best, name, scan->length + 1);
    return memcmp(name, scan->part, scan->length) != 0;
}

/* The same choice with no memory to remember the folder in, since a wrong answer would be a wrong file. */
static QN_NOINLINE bool correct_by_scanning(const char *folder, char *part, size_t length) {
    spelling_scan scan = {.part = part, .length = length};
    if (!qn_os_list(folder, scan_entry, &scan, NULL) || !scan.best[0])
        return false;
    memcpy(part, scan.best, length);
    return true;
}

bool qn_respell(qn_spellings *spellings, char *path, size_t start) {
    bool changed = false;
    qn_mutex_lock(&spellings->lock);
    for (char *part = path + start; *part;) {
        size_t length = strcspn(part, "/");
        char parent[QN_MAX_NAME_BYTES + 1];
        memcpy(parent, path, (size_t)(part - path));
        parent[part - path] = 0;
        const known_folder *folder = know_folder(spellings, parent);
        changed |= folder ? correct_from_listing(&folder->listing, part, length)
                          : correct_by_scanning(parent, part, length);
        part += length + (part[length] != 0);
    }
    qn_mutex_unlock(&spellings->lock);
    return changed;
}
