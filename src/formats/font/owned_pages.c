#include "formats/font/owned_pages.h"

#include <string.h>

#include "base/error.h"
#include "formats/font/import.h"
#include "store/name.h"

typedef struct search {
    qn_context *context;
    qn_name folder;
    const char *base; /* of the descriptor */
    qn_owned_pages *pages;
    qn_error fault;
} search;

static bool path_beside(const search *job, const char *name, qn_name *path) {
    *path = job->folder;
    return qn_name_add_part(path, name, strlen(name), NULL);
}

static void disown(qn_owned_pages *pages, const qn_file_status *page) {
    for (size_t i = pages->count; i--;)
        if (qn_file_is_same(&pages->items[i], page))
            pages->items[i] = pages->items[--pages->count];
}

/* Adds the pages that a file names if it is the owner, and otherwise takes them away. */
static bool read_claims(search *job, const char *name, bool is_owner) {
    qn_name path;
    qn_file_status status;
    if (!path_beside(job, name, &path) || qn_os_status(path.text, true, &status) != QN_FILE_PLAIN)
        return true;
    qn_blob *source = qn_file_peek(job->context, path.text, 0, &status, &job->fault);
    qn_font *font = source ? qn_import_bitmap_font(job->context, source, path.text,
                                                   &(qn_font_options){.metrics_only = true}, qn_read_font_xml,
                                                   qn_read_font_json, &job->fault)
                           : NULL;
    qn_blob_release(source);
    bool read = font || job->fault.kind != QN_ERROR_MEMORY;
    const char *page;
    for (uint32_t i = 0; read && font && (page = qn_font_page_name(font, i)); i++) {
        if (!path_beside(job, is_owner ? page : qn_name_base(page), &path) ||
            qn_os_status(path.text, true, &status) != QN_FILE_PLAIN)
            continue;
        if (is_owner)
            read = qn_array_push(job->context, job->pages, status, &job->fault);
        else
            disown(job->pages, &status);
    }
    qn_font_release(font);
    return read;
}

static bool visit_neighbour(void *user, const char *name, qn_file_kind kind, qn_error *error) {
    (void)kind, (void)error;
    search *job = user;
    bool is_namesake = qn_name_compare_folded(name, qn_name_stem_length(name), job->base,
                                              qn_name_stem_length(job->base)) == 0;
    return !is_namesake || strcmp(name, job->base) == 0 || read_claims(job, name, false);
}

bool qn_find_owned_pages(qn_context *context, const char *path, qn_owned_pages *pages, qn_error *error) {
    search job = {context, .base = qn_name_base(path), .pages = pages};
    if (!qn_name_add_part(&job.folder, path, (size_t)(job.base - path), NULL))
        return true;
    if (read_claims(&job, job.base, true) && pages->count &&
        !qn_os_list(job.folder.text, visit_neighbour, &job, NULL))
        pages->count = 0;
    return job.fault.kind != QN_ERROR_MEMORY || qn_fail_memory(error);
}

bool qn_owns_page(const qn_owned_pages *pages, const char *path) {
    qn_file_status status;
    if (qn_os_status(path, true, &status) != QN_FILE_PLAIN)
        return false;
    for (size_t i = 0; i < pages->count; i++)
        if (qn_file_is_same(&pages->items[i], &status))
            return true;
    return false;
}
