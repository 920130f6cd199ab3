#include "uploads.h"

#include "base/error.h"
#include "state.h"

/* As instances.vert reads them. A row is 2,048 texels, which every GL allows. */
#define PLACEMENTS_PER_ROW 1024
#define TEXELS_PER_PLACEMENT 2
_Static_assert(sizeof(qn_placement) == TEXELS_PER_PLACEMENT * sizeof(uint32_t[4]),
               "the shader reads its bytes");

/* Nothing says when a set is destroyed, so its copy goes once this many lists were drawn without it. */
#define MAX_IDLE_DRAWS 300

/* ---- Textures ---- */

static GLenum channels_of(const qn_texture_info *info) {
    return info->format == QN_PIXELS_ALPHA ? GL_RED : GL_RGBA;
}

static uintptr_t create_texture(void *user, const qn_texture_info *info, qn_error *error) {
    qn_gl_uploads *uploads = user;
    const qn_gl_api *api = uploads->api;
    if (QN_MAX(info->width, info->height) > api->max_texture_side)
        return qn_fail(error, QN_ERROR_LIMIT, "a texture of %d by %d is past this GL's limit of %d a side",
                       info->width, info->height, api->max_texture_side);
    GLuint name = 0;
    api->GenTextures(1, &name);
    if (!name)
        return qn_fail(error, QN_ERROR_IO, "GL made no texture: its context is lost or not current");
    api->BindTexture(GL_TEXTURE_2D, name);
    api->TexImage2D(GL_TEXTURE_2D, 0, info->format == QN_PIXELS_ALPHA ? GL_R8 : GL_RGBA8, info->width,
                    info->height, 0, channels_of(info), GL_UNSIGNED_BYTE, info->pixels);
    uploads->stats->texture_bytes += (size_t)info->width * info->height * info->format;
    return name;
}

static bool update_texture(void *user, uintptr_t name, const qn_texture_info *info, qn_pixel_rect rect,
                           qn_error *error) {
    (void)error;
    qn_gl_uploads *uploads = user;
    const qn_gl_api *api = uploads->api;
    api->BindTexture(GL_TEXTURE_2D, (GLuint)name);
    api->PixelStorei(GL_UNPACK_ROW_LENGTH, info->width);
    api->TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, channels_of(info),
                       GL_UNSIGNED_BYTE,
                       info->pixels + ((size_t)rect.y * info->width + rect.x) * info->format);
    api->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    uploads->stats->texture_bytes += (size_t)rect.width * rect.height * info->format;
    return true;
}

static void destroy_texture(void *user, uintptr_t name) {
    const qn_gl_uploads *uploads = user;
    uploads->api->DeleteTextures(1, &(GLuint){(GLuint)name});
}

/* ---- Instance sets ---- */

void qn_gl_upload_buffer(qn_gl_uploads *uploads, GLenum target, GLuint buffer, const void *data,
                         size_t size) {
    /* Replacing the whole store lets the driver avoid waiting for the last frame. */
    uploads->api->BindBuffer(target, buffer);
    uploads->api->BufferData(target, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    uploads->stats->geometry_bytes += size;
}

static bool upload_placements(qn_gl_uploads *uploads, qn_gl_set *copy, const qn_instance_set *set,
                              qn_error *error) {
    const qn_gl_api *api = uploads->api;
    const GLsizei width = PLACEMENTS_PER_ROW * TEXELS_PER_PLACEMENT;
    GLsizei whole_rows = (GLsizei)(set->placement_count / PLACEMENTS_PER_ROW);
    GLsizei rest = (GLsizei)(set->placement_count % PLACEMENTS_PER_ROW);
    GLsizei rows = whole_rows + (rest > 0);
    if (rows > api->max_texture_side)
        return qn_fail(error, QN_ERROR_LIMIT, "%u placements are more than this GL's largest texture holds",
                       set->placement_count);
    if (rows > copy->placement_rows) {
        copy->placement_rows = QN_MIN(rows + rows / 2, api->max_texture_side);
        api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, copy->placement_rows, 0, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, NULL);
    }
    if (whole_rows)
        api->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, whole_rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                           set->placements);
    if (rest)
        api->TexSubImage2D(GL_TEXTURE_2D, 0, 0, whole_rows, rest * TEXELS_PER_PLACEMENT, 1, GL_RGBA_INTEGER,
                           GL_UNSIGNED_INT, set->placements + whole_rows * PLACEMENTS_PER_ROW);
    uploads->stats->geometry_bytes += set->placement_count * sizeof(qn_placement);
    return true;
}

static qn_gl_set *find_set(qn_gl_uploads *uploads, uint64_t id, qn_error *error) {
    for (size_t i = 0; i < uploads->sets.count; i++)
        if (uploads->sets.items[i].source.id == id)
            return &uploads->sets.items[i];
    if (!qn_array_push(uploads->context, &uploads->sets, (qn_gl_set){.source.id = id}, error))
        return NULL;
    qn_gl_set *copy = &uploads->sets.items[uploads->sets.count - 1];
    const qn_gl_api *api = uploads->api;
    api->GenBuffers(1, &copy->instances);
    api->GenBuffers(1, &copy->owners);
    api->GenTextures(1, &copy->placements);
    return copy;
}

const qn_gl_set *qn_gl_upload_set(qn_gl_uploads *uploads, const qn_instance_set *set, qn_error *error) {
    qn_gl_set *copy = find_set(uploads, set->id, error);
    if (!copy)
        return NULL;
    const qn_instance_set *had = &copy->source;
    bool grew = set->instance_count > had->instance_count;
    if (grew || set->instances_revision != had->instances_revision)
        qn_gl_upload_buffer(uploads, GL_ARRAY_BUFFER, copy->instances, set->instances,
                            set->instance_count * sizeof(qn_instance));
    if (grew || set->owners_revision != had->owners_revision)
        qn_gl_upload_buffer(uploads, GL_ARRAY_BUFFER, copy->owners, set->owners,
                            set->instance_count * sizeof(uint32_t));

    uploads->api->ActiveTexture(GL_TEXTURE0 + QN_GL_PLACEMENT_UNIT);
    uploads->api->BindTexture(GL_TEXTURE_2D, copy->placements);
    bool current =
        set->placement_count <= had->placement_count && set->placements_revision == had->placements_revision;
    current = current || upload_placements(uploads, copy, set, error);
    uploads->api->ActiveTexture(GL_TEXTURE0 + QN_GL_IMAGE_UNIT);
    if (!current)
        return NULL;
    copy->source = *set;
    copy->idle_draws = 0;
    return copy;
}

static void delete_set(const qn_gl_api *api, const qn_gl_set *copy) {
    api->DeleteBuffers(1, &copy->instances);
    api->DeleteBuffers(1, &copy->owners);
    api->DeleteTextures(1, &copy->placements);
}

/* ---- Both ---- */

bool qn_gl_uploads_init(qn_gl_uploads *uploads, qn_error *error) {
    qn_mirror_device device = {create_texture, update_texture, destroy_texture, uploads};
    uploads->textures = qn_mirror_create(uploads->context, &device, error);
    return uploads->textures != NULL;
}

void qn_gl_uploads_free(qn_gl_uploads *uploads) {
    qn_mirror_destroy(uploads->textures);
    for (size_t i = 0; i < uploads->sets.count; i++)
        delete_set(uploads->api, &uploads->sets.items[i]);
    qn_array_free(uploads->context, &uploads->sets);
}

void qn_gl_uploads_forget(qn_gl_uploads *uploads) {
    qn_mirror_forget(uploads->textures);
    uploads->sets.count = 0;
}

void qn_gl_uploads_collect(qn_gl_uploads *uploads) {
    qn_mirror_collect(uploads->textures);
    for (size_t i = uploads->sets.count; i-- > 0;) {
        qn_gl_set *copy = &uploads->sets.items[i];
        if (++copy->idle_draws > MAX_IDLE_DRAWS) {
            delete_set(uploads->api, copy);
            *copy = uploads->sets.items[--uploads->sets.count];
        }
    }
}
