/* A hash table from byte strings to pointers, empty when zeroed. It borrows its keys: keep each in the
 * object that it names. To visit all, walk `entries` up to `capacity` and skip those with no value. */
#ifndef QN_BASE_MAP_H
#define QN_BASE_MAP_H

#include <quoin/base.h>

typedef struct qn_map_entry {
    const void *key;
    void *value;
    uint32_t key_size, hash;
} qn_map_entry;

typedef struct qn_map {
    qn_map_entry *entries;
    size_t count, capacity;
} qn_map;

void *qn_map_find(const qn_map *map, const void *key, size_t key_size);
/* Adds or replaces. `value` is not NULL. */
bool qn_map_put(qn_context *context, qn_map *map, const void *key, size_t key_size, void *value,
                qn_error *error);
/* Returns the value that was there, or NULL. */
void *qn_map_remove(qn_map *map, const void *key, size_t key_size);
void qn_map_free(qn_context *context, qn_map *map);

#endif
