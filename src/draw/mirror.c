#include <quoin/backend.h>

#include "base/error.h"
#include "base/map.h"
#include "base/memory.h"
#include "draw/texture.h"

typedef struct texture_copy {
    struct texture_copy *next;
    qn_texture *texture; /* watched, so its address is not reused; NULL for the white texel */
    uintptr_t handle;
    uint64_t revision;
} texture_copy;

struct qn_mirror {
    qn_context *context;
    qn_mirror_device device;
    texture_copy *copies;
    qn_map by_texture;
};

qn_mirror *qn_mirror_create(qn_context *context, const qn_mirror_device *device, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(device, error))
        return NULL;
    if (!device->create || !device->update || !device->destroy) {
        qn_fail(error, QN_ERROR_ARGUMENT, "a mirror needs callbacks to create, update and destroy textures");
        return NULL;
    }
    qn_mirror *mirror = qn_alloc(context, 1, sizeof *mirror, error);
    if (mirror)
        *mirror = (qn_mirror){.context = context, .device = *device};
    return mirror;
}

/* Removes the copy that `*link` points to. */
static void drop_copy(qn_mirror *mirror, texture_copy **link) {
    texture_copy *gone = *link;
    *link = gone->next;
    qn_map_remove(&mirror->by_texture, &gone->texture, sizeof(qn_texture *));
    if (gone->texture)
        qn_texture_unwatch(gone->texture);
    qn_free(mirror->context, gone);
}

void qn_mirror_forget(qn_mirror *mirror) {
    if (!mirror)
        return;
    while (mirror->copies)
        drop_copy(mirror, &mirror->copies);
}

void qn_mirror_destroy(qn_mirror *mirror) {
    if (!mirror)
        return;
    for (const texture_copy *each = mirror->copies; each; each = each->next)
        mirror->device.destroy(mirror->device.user, each->handle);
    qn_mirror_forget(mirror);
    qn_map_free(mirror->context, &mirror->by_texture);
    qn_free(mirror->context, mirror);
}

void qn_mirror_collect(qn_mirror *mirror) {
    if (!mirror)
        return;
    for (texture_copy **link = &mirror->copies; *link;) {
        const qn_texture *texture = (*link)->texture;
        if (texture && !atomic_load(&texture->live.references)) {
            mirror->device.destroy(mirror->device.user, (*link)->handle);
            drop_copy(mirror, link);
        } else {
            link = &(*link)->next;
        }
    }
}

static uintptr_t add_copy(qn_mirror *mirror, qn_texture *texture, qn_error *error) {
    texture_copy *added = qn_alloc(mirror->context, 1, sizeof *added, error);
    if (!added)
        return 0;
    *added = (texture_copy){.next = mirror->copies, .texture = texture};
    mirror->copies = added;
    if (texture) {
        qn_refcount_raise(&texture->watchers);
        added->revision = texture->revision;
    }
    if (qn_map_put(mirror->context, &mirror->by_texture, &added->texture, sizeof(qn_texture *), added, error))
        added->handle = mirror->device.create(mirror->device.user, qn_texture_get_info(texture), error);
    if (added->handle)
        return added->handle;
    drop_copy(mirror, &mirror->copies);
    return 0;
}

static bool upload_tiles(qn_mirror *mirror, const texture_copy *stale, qn_pixel_rect tiles, qn_error *error) {
    const qn_texture_info *info = &stale->texture->info;
    qn_pixel_rect rect = {.x = tiles.x * QN_TEXTURE_TILE, .y = tiles.y * QN_TEXTURE_TILE};
    rect.width = QN_MIN(tiles.width * QN_TEXTURE_TILE, info->width - rect.x);
    rect.height = QN_MIN(tiles.height * QN_TEXTURE_TILE, info->height - rect.y);
    return !tiles.width || mirror->device.update(mirror->device.user, stale->handle, info, rect, error);
}

/* Uploads each row's runs of changed tiles. A run joins the one before it if it lies exactly below. */
static bool catch_up(qn_mirror *mirror, texture_copy *stale, qn_error *error) {
    const qn_texture *texture = stale->texture;
    int32_t columns = qn_tiles_across(texture->info.width);
    qn_pixel_rect pending = {0};
    for (int32_t y = 0; y < qn_tiles_across(texture->info.height); y++) {
        const uint64_t *row = texture->tile_revisions + y * columns;
        for (int32_t x = 0; x < columns; x++) {
            int32_t start = x;
            while (x < columns && row[x] > stale->revision)
                x++;
            if (x == start)
                continue;
            if (pending.x == start && pending.width == x - start && pending.y + pending.height == y) {
                pending.height++;
                continue;
            }
            if (!upload_tiles(mirror, stale, pending, error))
                return false;
            pending = (qn_pixel_rect){start, y, x - start, 1};
        }
    }
    if (!upload_tiles(mirror, stale, pending, error))
        return false;
    stale->revision = texture->revision;
    return true;
}

uintptr_t qn_mirror_get(qn_mirror *mirror, qn_texture *texture, qn_error *error) {
    if (!qn_given(mirror, error))
        return 0;
    if (texture && texture->info.host)
        return texture->info.host;
    qn_error unwanted;
    if (!error)
        error = &unwanted;
    texture_copy *found = qn_map_find(&mirror->by_texture, &texture, sizeof(qn_texture *));
    if (!found)
        return add_copy(mirror, texture, error);
    bool current = !texture || found->revision == texture->revision || catch_up(mirror, found, error);
    return current ? found->handle : 0;
}
