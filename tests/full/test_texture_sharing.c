/* Textures loaded by name. */
#include <pthread.h>

#include "support/support.h"

static const char *save_row(test_world *world, int32_t width) {
    uint8_t pixels[2][4] = {{200, 100, 0, 128}};
    const char *path = test_path(world, "数字.png");
    assert_ok(world,
              qn_image_save_png(world->context, &(qn_image){pixels[0], width, 1, QN_PIXELS_RGBA, false}, path,
                                &world->error));
    return path;
}

static qn_texture *load(test_world *world, const char *name) {
    qn_texture *texture = qn_texture_open(world->context, name, &world->error);
    assert_ok(world, texture);
    return texture;
}

static void a_name_gives_one_texture_until_its_file_changes(void **state) {
    test_world *world = *state;
    const char *path = save_row(world, 1);
    qn_texture *first = load(world, path);
    assert_memory_equal(qn_texture_get_info(first)->pixels, ((uint8_t[]){100, 50, 0, 128}), 4);
    qn_texture *again = load(world, test_path(world, ".//数字.png"));
    assert_ptr_equal(again, first);
    qn_texture_release(again);

    save_row(world, 2);
    qn_texture *second = load(world, path);
    assert_int_equal(qn_texture_get_info(second)->width, 2);
    assert_int_equal(qn_texture_get_info(first)->width, 1);
    qn_texture_release(first);
    again = load(world, path);
    assert_ptr_equal(again, second);
    qn_texture_release(again);
    qn_texture_release(second);
}

typedef struct job {
    qn_context *context;
    const char *name;
    atomic_int faults;
} job;

static void *load_and_release(void *user) {
    job *shared = user;
    for (int i = 0; i < 1000; i++) {
        qn_texture *held = qn_texture_open(shared->context, shared->name, NULL);
        qn_texture *again = qn_texture_open(shared->context, shared->name, NULL);
        shared->faults += !held || again != held;
        qn_texture_release(held);
        qn_texture_release(again);
    }
    return NULL;
}

static void threads_share_a_texture_that_keeps_dying(void **state) {
    test_world *world = *state;
    job shared = {world->context, save_row(world, 1), 0};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_and_release, &shared), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(shared.faults, 0);
}

static bool load_once(test_world *world, void *name) {
    qn_texture *texture = qn_texture_open(world->context, name, &world->error);
    qn_texture_release(texture);
    return texture != NULL;
}

static void failed_allocations_are_survived(void **state) {
    test_starve(*state, load_once, (void *)save_row(*state, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_name_gives_one_texture_until_its_file_changes),
        FULL_TEST(threads_share_a_texture_that_keeps_dying),
        FULL_TEST(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
