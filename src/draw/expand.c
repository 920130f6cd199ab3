#include "draw/expand.h"

#include "base/compiler.h"
#include "base/simd.h"

QN_ALWAYS_INLINE void store_corner(qn_vertex *corner, qn_f32x4 place, qn_color color) {
    qn_store16(corner, (qn_u8x16)place);
    corner->color = color;
}

/* Every vector here is laid out as a vertex begins: x, y, u, v. */
static uint32_t expand_range(const qn_instance_set *set, uint32_t first, uint32_t end, qn_f32x4 texel,
                             qn_quad *quads) {
    const qn_instance *instances = set->instances;
    const uint32_t *owners = set->owners;
    const qn_placement *placements = set->placements;
    const qn_f32x4 zero = {0};
    const qn_f32x4 steps = {1.0F / QN_POSITION_STEPS, 1.0F / QN_POSITION_STEPS, 1.0F / QN_TEXEL_STEPS,
                            1.0F / QN_TEXEL_STEPS};
    const qn_f32x4 step_u = {0, 0, texel[0], 0};
    const qn_f32x4 step_v = {0, 0, 0, texel[1]};
    qn_quad *quad = quads;
    for (size_t i = first; i < end; i++) {
        const qn_instance *instance = &instances[i];
        if (!instance->width)
            continue;
        const qn_placement *placement = &placements[owners[i]];
        qn_f32x4 matrix = (qn_f32x4)qn_load16(&placement->transform);
        if (qn_byte_mask((qn_u8x16)(matrix == zero)) == 0xFFFF)
            continue;
        qn_f32x4 shift = {placement->transform.tx, placement->transform.ty, 0, 0};
        qn_f32x4 along_x = qn_shuffle(matrix, zero, 0, 1, 4, 5);
        qn_f32x4 along_y = qn_shuffle(matrix, zero, 2, 3, 4, 5);
        qn_f32x4 start = (qn_f32x4){instance->x, instance->y, instance->u & ~QN_TURNED, instance->v} * steps;
        float width = instance->width * steps[2];
        float height = instance->height * steps[2];
        qn_f32x4 origin = along_x * start[0] + along_y * start[1] + shift + (step_u + step_v) * start;
        qn_f32x4 across = (along_x + step_u) * width;
        qn_f32x4 down = (along_y + step_v) * height;
        if (QN_UNLIKELY(instance->u & QN_TURNED)) {
            origin += step_u * height;
            across = (along_x + step_v) * width;
            down = (along_y - step_u) * height;
        }
        qn_color color = placement->color;
        store_corner(&quad->corners[0], origin, color);
        store_corner(&quad->corners[1], origin + across, color);
        store_corner(&quad->corners[2], origin + across + down, color);
        store_corner(&quad->corners[3], origin + down, color);
        quad++;
    }
    return (uint32_t)(quad - quads);
}

/* Where the instances that share one spread and softness end. */
static uint32_t end_of_edge_style(const qn_instance_set *set, uint32_t first, uint32_t end, qn_batch *style) {
    bool known = false;
    for (uint32_t i = first; i < end; i++) {
        const qn_placement *placement = &set->placements[set->owners[i]];
        if (!set->instances[i].width || !placement->color.a)
            continue;
        if (known && (placement->spread != style->spread || placement->softness != style->softness))
            return i;
        style->spread = placement->spread;
        style->softness = placement->softness;
        known = true;
    }
    return end;
}

uint32_t qn_expand(const qn_batch *batch, uint32_t *next, qn_quad *quads, uint32_t room,
                   qn_batch *as_triangles) {
    uint32_t first = *next;
    *next += QN_MIN(room, batch->first + batch->count - first);
    *as_triangles = *batch;
    as_triangles->set = NULL;
    const qn_texture_info *info = qn_texture_get_info(batch->texture);
    if (info->field)
        *next = end_of_edge_style(batch->set, first, *next, as_triangles);
    qn_f32x4 texel = {1.0F / info->width, 1.0F / info->height};
    return expand_range(batch->set, first, *next, texel, quads);
}
