/* What is kept, for how long, and when a change is seen. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifndef __wasi__
#include <pthread.h>
#include <sched.h>
#endif

#include "base/file.h"
#include "store/stamp.h"
#include "support/store.h"
#include "support/system.h"

static const uint8_t zeros[1 << 20];

static qn_store_stats counters(test_world *world) {
    return qn_store_get_stats(world->context);
}

static void configure(test_world *world, qn_store_options options) {
    assert_ok(world, qn_store_configure(world->context, &options, &world->error));
}

/* Returns whether that went to the source. */
static bool touch(test_world *world, const char *name) {
    uint64_t before = counters(world).reads;
    qn_blob *bytes = qn_store_read(world->context, name, &world->error);
    assert_ok(world, bytes);
    qn_blob_release(bytes);
    return counters(world).reads > before;
}

static void a_hit_neither_reads_nor_allocates(void **state) {
    test_world *world = *state;
    test_install(world, "res/a", "12345", QN_TO_NUL);
    test_mount(world, "res");
    configure(world, (qn_store_options){.reload = QN_RELOAD_NEVER});
    assert_true(touch(world, "a"));
    size_t allocations = world->allocations;
    assert_false(touch(world, "a"));
    assert_false(touch(world, "a"));
    assert_int_equal(world->allocations, allocations);
    qn_store_stats seen = counters(world);
    assert_true(seen.reads == 1 && seen.bytes_read == 5 && seen.hits == 2 && seen.bytes_hit == 10);
    assert_true(seen.checks == 0 && seen.cached_files == 1);
}

static void large_files_are_mapped_and_kept_only_while_held(void **state) {
    test_world *world = *state;
    const char *paths[] = {test_write(world, "big", zeros, sizeof zeros),
                           test_write(world, "a.qfont", zeros, 9000)};
    for (size_t i = 0; i < 2; i++) {
        size_t before = world->live_bytes;
        qn_blob *first = qn_store_read(world->context, paths[i], &world->error);
        assert_ok(world, first);
        if (TEST_MAPS_FILES)
            assert_in_range(world->live_bytes - before, 1, 1024);
        assert_false(touch(world, paths[i]));
        qn_blob_release(first);
        assert_int_equal(counters(world).cached_files, 0);
        assert_true(touch(world, paths[i]));
    }
}

static void save_in_place(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_survives_saving(test_world *world, const char *name, const char *path) {
    qn_blob *held = qn_store_read(world->context, name, &world->error);
    assert_ok(world, held);
    save_in_place(path, "new");
    assert_memory_equal(held->data, zeros, held->size);
    qn_blob_release(held);
}

static void a_watched_file_may_be_saved_in_place(void **state) {
    test_world *world = *state;
    const char *paths[] = {test_write(world, "res/a.ttf", zeros, sizeof zeros),
                           test_write(world, "res/b.qfont", zeros, 9000),
                           test_write(world, "res/c.ttf", zeros, sizeof zeros),
                           test_write(world, "res/d.ttf", zeros, sizeof zeros)};
    test_mount(world, "res");
    assert_survives_saving(world, "a.ttf", paths[0]);
    assert_reads(world, "a.ttf", "new");
    assert_survives_saving(world, "b.qfont", paths[1]);
    assert_survives_saving(world, paths[2], paths[2]);

    configure(world, (qn_store_options){.reload = QN_RELOAD_NEVER});
    size_t before = world->live_bytes;
    qn_blob *mapped = qn_store_read(world->context, "d.ttf", &world->error);
    assert_true(mapped && (!TEST_MAPS_FILES || world->live_bytes < before + 9000));
    qn_blob_release(mapped);
}

static void a_rule_keeps_a_mounted_file_from_being_mapped(void **state) {
    test_world *world = *state;
    const char *path = test_write(world, "a.ttf", zeros, sizeof zeros);
    configure(world,
              (qn_store_options){.rules = &(qn_cache_rule){.keeping = QN_KEEP_WHILE_HELD}, .rule_count = 1});
    test_mount(world, "a.ttf");
    assert_survives_saving(world, "a.ttf", path);
}

static void rules_go_by_extension_and_size(void **state) {
    test_world *world = *state;
    test_write(world, "res/big.ttf", zeros, sizeof zeros);
    test_write(world, "res/small.PNG", zeros, 10);
    test_write(world, "res/large.png", zeros, 100);
    test_mount(world, "res");
    qn_cache_rule rules[] = {{".ttf", 0, QN_KEEP_CACHED}, {"png", 50, QN_KEEP_WHILE_HELD}};
    configure(world, (qn_store_options){.rules = rules, .rule_count = 2});
    assert_true(touch(world, "big.ttf") && !touch(world, "big.ttf"));
    assert_true(touch(world, "small.PNG") && !touch(world, "small.PNG"));
    assert_true(touch(world, "large.png") && touch(world, "large.png"));
}

static void the_least_recent_go_first_and_holders_keep_theirs(void **state) {
    test_world *world = *state;
    test_write(world, "res/a", zeros, 10000);
    test_write(world, "res/b", zeros, 10000);
    test_write(world, "res/c", zeros, 10000);
    test_write(world, "res/huge", zeros, 30000);
    test_mount(world, "res");
    configure(world, (qn_store_options){.budget = 25000});
    assert_true(touch(world, "a") && touch(world, "b") && !touch(world, "a") && touch(world, "c"));
    assert_true(touch(world, "huge") && !touch(world, "a") && !touch(world, "c") && touch(world, "b"));
    assert_int_equal(counters(world).evictions, 2);
    assert_in_range(counters(world).cached_bytes, 20000, 25000);

    qn_blob *held = qn_store_read(world->context, "a", &world->error);
    touch(world, "b");
    touch(world, "c");
    assert_false(touch(world, "a"));
    qn_store_forget(world->context, NULL);
    assert_int_equal(counters(world).cached_bytes, 0);
    assert_memory_equal(held->data, zeros, 10000);
    qn_blob_release(held);
}

static void it_can_forget_one_file_or_be_off(void **state) {
    test_world *world = *state;
    test_write(world, "res/a", "a", 1);
    test_write(world, "res/b", "b", 1);
    test_mount(world, "res");
    assert_true(touch(world, "a") && touch(world, "b"));
    qn_store_forget(world->context, "./A");
    assert_true(touch(world, "a") && !touch(world, "b"));
    configure(world, (qn_store_options){.uncached = true});
    assert_true(touch(world, "a") && touch(world, "a"));
    configure(world, (qn_store_options){0});
    assert_true(touch(world, "a") && !touch(world, "a"));
}

static void a_rewritten_file_is_seen_at_once(void **state) {
    test_world *world = *state;
    for (int i = 0; i < 400; i++) {
        char text[16];
        snprintf(text, sizeof text, "%04d", i);
        const char *path = test_write(world, "res/a", text, QN_TO_NUL);
        if (i == 200)
            test_mount(world, "res");
        assert_reads(world, i < 200 ? path : "a", text);
    }
    unlink(test_path(world, "res/a"));
    assert_refused(world, qn_store_read(world->context, "a", &world->error), QN_ERROR_NOT_FOUND,
                   "No such file");
}

static void installed_files_reload_as_told(void **state) {
    test_world *world = *state;
    test_install(world, "res/a", "1", 1);
    test_mount(world, "res");
    assert_reads(world, "a", "1");
    test_install(world, "res/a", "2", 1);
    test_sleep(130);
    assert_reads(world, "a", "2");

    configure(world, (qn_store_options){.reload = QN_RELOAD_ALWAYS});
    assert_reads(world, "a", "2");
    test_install(world, "res/a", "3", 1);
    assert_reads(world, "a", "3");

    configure(world, (qn_store_options){.reload = QN_RELOAD_NEVER});
    assert_reads(world, "a", "3");
    test_write(world, "res/a", "4", 1);
    assert_reads(world, "a", "3");
    assert_ok(world, qn_file_write(world->context, test_path(world, "res/a"), "5", 1, &world->error));
    assert_reads(world, "a", "5");
}

static bool is_current(test_world *world, qn_stamp *stamp) {
    return qn_store_is_current(world->context, "a", stamp);
}

static void stamp_file(test_world *world, qn_stamp *stamp) {
    qn_blob_release(qn_store_read_stamped(world->context, "a", stamp, &world->error));
    assert_true(is_current(world, stamp));
}

static void stamps_go_stale_only_when_the_name_leads_elsewhere(void **state) {
    test_world *world = *state;
    test_install(world, "base/a", "base", QN_TO_NUL);
    test_install(world, "other/b", "other", QN_TO_NUL);
    test_install(world, "patch/a", "patch", QN_TO_NUL);
    for (int off = 0; off < 2; off++) {
        configure(world, (qn_store_options){.uncached = off});
        qn_stamp stamp;
        qn_mount base = test_mount(world, "base");
        stamp_file(world, &stamp);
        qn_store_unmount(world->context, test_mount(world, "other"));
        qn_store_forget(world->context, NULL);
        assert_true(is_current(world, &stamp));
        qn_mount patch = test_mount(world, "patch");
        assert_false(is_current(world, &stamp));
        stamp_file(world, &stamp);
        qn_store_unmount(world->context, patch);
        assert_false(is_current(world, &stamp));
        stamp_file(world, &stamp);
        qn_store_unmount(world->context, base);
        assert_false(is_current(world, &stamp));
    }
}

#ifndef __wasi__
enum {
    THREADS = 8,
    FILES = 20,
};

typedef struct crowd {
    test_world *world;
    atomic_int started, decodes, wrong, running;
    int rounds;
} crowd;

static qn_blob *decode_slowly(void *user, qn_context *context, const char *name, qn_blob *bytes,
                              qn_error *error) {
    (void)name;
    ((crowd *)user)->decodes++;
    test_sleep(1);
    return qn_blob_copy(context, bytes->data, bytes->size, error);
}

static void *read_all(void *user) {
    crowd *all = user;
    /* Apple's systems have no pthread_barrier_t. */
    for (all->started++; all->started < THREADS;)
        sched_yield();
    for (int i = 0; i < all->rounds * FILES; i++) {
        char name[2] = {(char)('a' + i % FILES)};
        qn_blob *bytes = qn_store_read(all->world->context, name, NULL);
        all->wrong += !bytes || bytes->size != 1 || bytes->data[0] != (uint8_t)name[0];
        qn_blob_release(bytes);
    }
    all->running--;
    return NULL;
}

static void run_crowd(crowd *all, void (*meanwhile)(test_world *world)) {
    for (int i = 0; i < FILES; i++) {
        char name[] = {'r', '/', (char)('a' + i), 0};
        test_install(all->world, name, name + 2, 1);
    }
    test_mount(all->world, "r");
    pthread_t threads[THREADS];
    all->started = 0;
    all->running = THREADS;
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_all, all), 0);
    while (meanwhile && all->running)
        meanwhile(all->world);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(all->wrong, 0);
}

static void threads_cause_one_read_between_them(void **state) {
    crowd all = {.world = *state, .rounds = 3};
    qn_store_set_decoder(all.world->context, decode_slowly, &all);
    run_crowd(&all, NULL);
    assert_int_equal(all.decodes, FILES);
    assert_int_equal(counters(all.world).reads, FILES);
    assert_int_equal(counters(all.world).hits, THREADS * FILES * 3 - FILES);
}

static void disturb(test_world *world) {
    qn_blob *pack = test_pack(world, (const char *[]){"a", "a", "B", "b", NULL});
    qn_mount patch = qn_store_mount_memory(world->context, "patch", pack, NULL, NULL);
    qn_blob_release(pack);
    configure(world,
              (qn_store_options){.budget = 1 + test_random(world, 3000), .uncached = !test_random(world, 8)});
    qn_store_forget(world->context, test_random(world, 2) ? "c" : NULL);
    test_sleep(1);
    assert_true(qn_store_unmount(world->context, patch));
}

static void threads_read_rightly_through_mounts_and_evictions(void **state) {
    crowd all = {.world = *state, .rounds = TEST_FILE_ROUNDS(200)};
    run_crowd(&all, disturb);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(a_hit_neither_reads_nor_allocates),
        CORE_TEST(large_files_are_mapped_and_kept_only_while_held),
        CORE_TEST(a_watched_file_may_be_saved_in_place),
        CORE_TEST(a_rule_keeps_a_mounted_file_from_being_mapped),
        CORE_TEST(rules_go_by_extension_and_size),
        CORE_TEST(the_least_recent_go_first_and_holders_keep_theirs),
        CORE_TEST(it_can_forget_one_file_or_be_off),
        CORE_TEST(a_rewritten_file_is_seen_at_once),
        CORE_TEST(installed_files_reload_as_told),
        CORE_TEST(stamps_go_stale_only_when_the_name_leads_elsewhere),
#ifndef __wasi__
        CORE_TEST(threads_cause_one_read_between_them),
        CORE_TEST(threads_read_rightly_through_mounts_and_evictions),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
