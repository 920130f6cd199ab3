#include <math.h>
#include <string.h>

#include "scene_options.h"

static bool find_default_view(const cli_scene *scene, qn_rect *view, qn_error *error) {
    qn_node_info root;
    if (!qn_node_get_info(scene->scene, scene->instance, &root, error))
        return false;
    *view = (qn_rect){root.world.tx, root.world.ty, root.size.width, root.size.height};
    /* What a skeleton has for a size is only that of its handle in the editor. */
    if (view->width > 0 && view->height > 0 && root.kind != QN_NODE_SKELETON)
        return true;
    qn_rect bounds;
    if (!qn_node_bounds(scene->scene, scene->instance, &bounds, error))
        return false;
    view->x = floorf(bounds.x);
    view->y = floorf(bounds.y);
    view->width = ceilf(bounds.x + bounds.width) - view->x;
    view->height = ceilf(bounds.y + bounds.height) - view->y;
    return true;
}

static int32_t to_pixels(float length) {
    return (int32_t)fminf(fmaxf(ceilf(length), 1), 1e9F);
}

bool cli_scene_render(qn_context *context, const cli_scene *scene, qn_rect view, float scale,
                      qn_color background, qn_image *image, qn_error *error) {
    if ((view.width == 0 && !find_default_view(scene, &view, error)) ||
        !qn_image_create(context, to_pixels(view.width * scale), to_pixels(view.height * scale),
                         QN_PIXELS_RGBA, image, error))
        return false;
    /* The background comes first, since blend modes work on it. */
    image->premultiplied = false;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        memcpy(image->pixels + i * sizeof background, &background, sizeof background);
    qn_image_premultiply(image);
    qn_draw_list *list = qn_draw_list_create(context, error);
    bool drawn = list && qn_scene_draw(scene->scene, list, &(qn_scene_view){.rect = view}, error) &&
                 qn_render(list, image, &(qn_render_options){.scale = scale}, error);
    qn_draw_list_destroy(list);
    /* Some blend modes eat into the alpha, which a screen ignores. */
    for (size_t i = 0; background.a == UINT8_MAX && i < (size_t)image->width * image->height; i++)
        ((qn_color *)image->pixels)[i].a = UINT8_MAX;
    return drawn;
}
