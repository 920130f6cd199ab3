#include "base/map.h"

#include "base/compiler.h"
#include "base/hash.h"
#include "base/memory.h"

static qn_map_entry entry_for(const void *key, size_t key_size, void *value) {
    return (qn_map_entry){key, value, (uint32_t)key_size, (uint32_t)qn_hash_bytes(key, key_size)};
}

/* The entry with the same key, or the empty one where it would go. Inlined, since passing `wanted` through
 * memory stalls for longer than the search takes. */
QN_ALWAYS_INLINE qn_map_entry *probe(const qn_map *map, qn_map_entry wanted) {
    for (size_t at = wanted.hash;; at++) {
        qn_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->value || (entry->hash == wanted.hash && entry->key_size == wanted.key_size &&
                              memcmp(entry->key, wanted.key, wanted.key_size) == 0))
            return entry;
    }
}

static bool grow(qn_context *context, qn_map *map, qn_error *error) {
    qn_map grown = {.count = map->count, .capacity = QN_MAX(map->capacity * 2, 8)};
    grown.entries = qn_alloc_zeroed(context, grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *probe(&grown, map->entries[i]) = map->entries[i];
    qn_free(context, map->entries);
    *map = grown;
    return true;
}

void *qn_map_find(const qn_map *map, const void *key, size_t key_size) {
    return map->count ? probe(map, entry_for(key, key_size, NULL))->value : NULL;
}

bool qn_map_put(qn_context *context, qn_map *map, const void *key, size_t key_size, void *value,
                qn_error *error) {
    if (map->count * 2 >= map->capacity && !grow(context, map, error))
        return false;
    qn_map_entry added = entry_for(key, key_size, value);
    qn_map_entry *entry = probe(map, added);
    map->count += !entry->value;
    *entry = added;
    return true;
}

void *qn_map_remove(qn_map *map, const void *key, size_t key_size) {
    qn_map_entry *entry = map->count ? probe(map, entry_for(key, key_size, NULL)) : NULL;
    if (!entry || !entry->value)
        return NULL;
    void *value = entry->value;
    /* Pull later entries back over the gap, so that no probe stops short of them. */
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(entry - map->entries);
    for (size_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - map->entries[at].hash) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap].value = NULL;
    map->count--;
    return value;
}

void qn_map_free(qn_context *context, qn_map *map) {
    qn_free(context, map->entries);
    *map = (qn_map){0};
}
