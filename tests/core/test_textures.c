/* Images, textures, and a device's copies of them. */
#include <string.h>

#include "base/geometry.h"
#include "draw/texture.h"
#include "support/pictures.h"

static void alpha_conversions_round_exactly(void **state) {
    test_world *world = *state;
    qn_image image;
    assert_ok(world, qn_image_create(world->context, 256, 256, QN_PIXELS_RGBA, &image, &world->error));
    for (int i = 0; i < 256 * 256; i++)
        memcpy(image.pixels + i * 4, &(qn_color){QN_MIN(i % 256, i / 256), 0, 0, i / 256}, 4);
    qn_image_unpremultiply(&image);
    qn_image_unpremultiply(&image);
    for (int alpha = 1; alpha < 256; alpha++)
        for (int red = 0; red <= alpha; red++)
            assert_int_equal(test_pixel(&image, red, alpha).r, (red * 510 + alpha) / (2 * alpha));
    qn_image_premultiply(&image);
    qn_image_premultiply(&image);
    for (int i = 0; i < 256 * 256; i++)
        assert_int_equal(image.pixels[i * 4], QN_MIN(i % 256, i / 256));
    qn_image_free(world->context, &image);
}

static void impossible_textures_are_refused(void **state) {
    test_world *world = *state;
    static const uint8_t pixels[4] = {0};
    static const struct {
        qn_texture_info info;
        qn_error_kind kind;
        const char *words;
    } cases[] = {
        {{pixels, 0, 1, .format = QN_PIXELS_ALPHA}, QN_ERROR_ARGUMENT, "0 by 1"},
        {{pixels, 1, 16385, .format = QN_PIXELS_ALPHA}, QN_ERROR_LIMIT, "16384"},
        {{pixels, 1, 1, .format = 3}, QN_ERROR_ARGUMENT, "format"},
        {{NULL, 1, 1, .format = QN_PIXELS_ALPHA}, QN_ERROR_ARGUMENT, "needs pixels"},
        {{pixels + 1, 1, 1, .format = QN_PIXELS_RGBA}, QN_ERROR_ARGUMENT, "owner"},
        {{pixels, 1, 1, QN_PIXELS_ALPHA, .field = QN_FIELD_SDF}, QN_ERROR_ARGUMENT, "range"},
    };
    qn_blob *owner = qn_blob_wrap(world->context, pixels, sizeof pixels, NULL, NULL, &world->error);
    for (size_t i = 0; i < QN_COUNT(cases); i++)
        assert_refused(world, qn_texture_create(world->context, &cases[i].info, owner, &world->error),
                       cases[i].kind, cases[i].words);
    qn_blob_release(owner);
    qn_texture *texture = qn_texture_open(world->context, test_write(world, "a.png", "?", 1), &world->error);
    assert_non_null(strstr(world->error.file, "a.png"));
    assert_refused(world, texture, QN_ERROR_UNSUPPORTED, "decode_image");
}

/* A device that keeps one texture of coverage. */
typedef struct device {
    uint8_t pixels[200 * 100];
    int alive, updates;
    bool refusing;
} device;

static bool update(void *user, uintptr_t handle, const qn_texture_info *info, qn_pixel_rect rect,
                   qn_error *error) {
    device *gpu = user;
    assert_int_equal(handle, 7);
    if (gpu->refusing) {
        *error = (qn_error){.kind = QN_ERROR_IO, .message = "refused"};
        return false;
    }
    assert_true(rect.x + rect.width <= info->width && rect.y + rect.height <= info->height);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memcpy(gpu->pixels + y * info->width + rect.x, info->pixels + y * info->width + rect.x, rect.width);
    gpu->updates++;
    return true;
}

static uintptr_t create(void *user, const qn_texture_info *info, qn_error *error) {
    if (!update(user, 7, info, (qn_pixel_rect){0, 0, info->width, info->height}, error))
        return 0;
    ((device *)user)->alive++;
    return 7;
}

static void destroy(void *user, uintptr_t handle) {
    assert_int_equal(handle, 7);
    ((device *)user)->alive--;
}

static qn_mirror *new_mirror(test_world *world, device *gpu) {
    return qn_mirror_create(world->context, &(qn_mirror_device){create, update, destroy, gpu}, &world->error);
}

static qn_texture *new_page(test_world *world, uint8_t **pixels) {
    qn_texture_info info = {.width = 200, .height = 100, .format = QN_PIXELS_ALPHA};
    qn_texture *page = qn_texture_create_writable(world->context, &info, &world->error);
    *pixels = page ? qn_texture_image(page).pixels : NULL;
    return page;
}

static void devices_catch_up_each_at_its_own_pace(void **state) {
    test_world *world = *state;
    device gpus[2] = {{.alive = 0}};
    qn_mirror *mirrors[2] = {new_mirror(world, &gpus[0]), new_mirror(world, &gpus[1])};
    uint8_t *pixels;
    qn_texture *page = new_page(world, &pixels);
    for (int frame = 0; frame < 300; frame++) {
        qn_pixel_rect rect = {.x = (int32_t)test_random(world, 200), .y = (int32_t)test_random(world, 100)};
        rect.width = 1 + (int32_t)test_random(world, QN_MIN(200 - rect.x, 50));
        rect.height = 1 + (int32_t)test_random(world, 100 - rect.y);
        assert_true(qn_texture_begin_writing(page, rect, NULL));
        for (int y = rect.y; y < rect.y + rect.height; y++)
            memset(qn_texture_image(page).pixels + y * 200 + rect.x, frame, rect.width);
        qn_texture_unlock(page);
        for (int i = 0; i < (frame % 5 ? 1 : 2); i++) {
            gpus[i].refusing = frame % 7 == 0;
            gpus[i].updates = 0;
            assert_int_equal(qn_mirror_get(mirrors[i], page, NULL), gpus[i].refusing ? 0 : 7);
            if (gpus[i].refusing)
                continue;
            assert_memory_equal(gpus[i].pixels, pixels, sizeof gpus[i].pixels);
            if (i == 0 && frame % 7 > 1)
                assert_int_equal(gpus[i].updates, 1);
            gpus[i].updates = 0;
            assert_true(qn_mirror_get(mirrors[i], page, NULL) && gpus[i].updates == 0);
        }
    }
    qn_mirror_collect(mirrors[0]);
    assert_int_equal(gpus[0].alive, 1);
    qn_texture_release(page);
    qn_mirror_collect(mirrors[0]);
    assert_true(gpus[0].alive == 0 && gpus[1].alive == 1);
    qn_mirror_destroy(mirrors[0]);
    qn_mirror_destroy(mirrors[1]);
    assert_true(gpus[0].alive == 0 && gpus[1].alive == 0);
}

static void lost_and_host_handles_are_never_destroyed(void **state) {
    test_world *world = *state;
    device gpu = {.alive = 0};
    qn_mirror *mirror = new_mirror(world, &gpu);
    qn_texture_info info = {.width = 9, .height = 9, .format = QN_PIXELS_RGBA, .host = 42};
    qn_texture *hosted = qn_texture_create(world->context, &info, NULL, &world->error);
    assert_int_equal(qn_mirror_get(mirror, hosted, NULL), 42);
    assert_true(qn_mirror_get(mirror, NULL, NULL) == 7 && gpu.pixels[0] == 255);
    qn_mirror_forget(mirror);
    assert_true(qn_mirror_get(mirror, NULL, NULL) == 7 && gpu.alive == 2);
    qn_texture_release(hosted);
    qn_mirror_destroy(mirror);
    assert_int_equal(gpu.alive, 1);
}

static bool mirror_a_page(test_world *world, void *gpu) {
    uint8_t *pixels;
    qn_mirror *mirror = new_mirror(world, gpu);
    qn_texture *page = mirror ? new_page(world, &pixels) : NULL;
    bool done = page && qn_mirror_get(mirror, page, &world->error);
    qn_texture_release(page);
    qn_mirror_destroy(mirror);
    assert_int_equal(((device *)gpu)->alive, 0);
    return done;
}

static void failed_allocations_are_survived(void **state) {
    test_starve(*state, mirror_a_page, &(device){.alive = 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(alpha_conversions_round_exactly),
        CORE_TEST(impossible_textures_are_refused),
        CORE_TEST(devices_catch_up_each_at_its_own_pace),
        CORE_TEST(lost_and_host_handles_are_never_destroyed),
        CORE_TEST(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
