#include "watch.h"

#include <stdlib.h>
#include <string.h>

static void look_at(const file_watch *watch, watched_file *file, bool by_content) {
    file->bytes = by_content ? qn_store_read(watch->context, file->name, NULL) : NULL;
    file->exists = file->bytes || qn_store_exists(watch->context, file->name);
}

static bool make_room(file_watch *watch) {
    if (watch->count < watch->capacity)
        return true;
    size_t capacity = watch->capacity * 2 + 16;
    watched_file *files = realloc(watch->files, capacity * sizeof *files);
    if (!files)
        return false;
    watch->files = files;
    watch->capacity = capacity;
    return true;
}

void watch_add(file_watch *watch, const char *name, bool by_content) {
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        if (strcmp(file->name, name) != 0)
            continue;
        if (by_content && !file->bytes)
            look_at(watch, file, true);
        return;
    }
    watched_file file = {.name = make_room(watch) ? strdup(name) : NULL};
    if (!file.name)
        return;
    look_at(watch, &file, by_content);
    watch->files[watch->count++] = file;
}

/* A file that is out of an asset's reach is not found, and must not be read. */
void watch_reference(void *watch, const qn_reference *reference) {
    watch_add(watch, reference->name, reference->found);
}

static bool are_same(const qn_blob *a, const qn_blob *b) {
    return a == b || (a && b && a->size == b->size && (!a->size || memcmp(a->data, b->data, a->size) == 0));
}

bool watch_poll(file_watch *watch) {
    bool changed = false;
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        watched_file before = *file;
        look_at(watch, file, before.bytes);
        changed |= file->exists != before.exists || !are_same(file->bytes, before.bytes);
        qn_blob_release(before.bytes);
    }
    return changed;
}

void watch_clear(file_watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        free(watch->files[i].name);
        qn_blob_release(watch->files[i].bytes);
    }
    free(watch->files);
    *watch = (file_watch){.context = watch->context};
}
