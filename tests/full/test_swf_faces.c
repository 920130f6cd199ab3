#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/compiler.h"
#include "font/source.h"
#include "formats/swf/container.h"
#include "support/damage.h"
#include "support/lettering.h"

#define LOBBY TEST_FIXTURES "/swf/fonts_cn.swf"
#define EVERY_TAG TEST_FIXTURES "/swf/every_tag.gfx"

/* At 40 pixels. A glyph with no ink gives no pixels. */
static bool paint(test_world *world, const qn_font *font, uint32_t code, qn_image *image) {
    const qn_glyph_source *source = qn_font_source(font);
    qn_glyph_request request = {source->glyph(source->user, code), .size = 40};
    qn_glyph_bounds bounds;
    void *worker;
    *image = (qn_image){0};
    bool painted = qn_source_take_worker(font, &worker, &world->error) &&
                   source->measure(source->user, worker, &request, &bounds, &world->error) &&
                   (bounds.box.width <= 0 || bounds.box.height <= 0 ||
                    (qn_image_create(world->context, bounds.box.width, bounds.box.height, QN_PIXELS_ALPHA,
                                     image, &world->error) &&
                     source->paint(source->user, worker, &request, image, &world->error)));
    qn_source_return_worker(font, worker);
    return painted;
}

static float advance_in_ems(const qn_font *font, uint32_t code) {
    const qn_glyph_source *source = qn_font_source(font);
    return source->advance(source->user, source->glyph(source->user, code)) / source->metrics.units_per_em;
}

static void every_tag_draws_what_the_original_font_does(void **state) {
    test_world *world = *state;
    static const char *const faces[] = {LOBBY, EVERY_TAG "#0", EVERY_TAG "#1", EVERY_TAG "#$Compacted"};
    qn_font *original = test_open_font(world, TEST_CJK_FONT "#2");
    for (size_t i = 0; i < QN_COUNT(faces); i++) {
        qn_font *font = test_open_font(world, faces[i]);
        for (const uint32_t *code = U"A8中"; *code; code++) {
            qn_image expected, got;
            assert_ok(world, paint(world, original, *code, &expected) && paint(world, font, *code, &got));
            assert_int_equal(got.width, expected.width);
            assert_int_equal(got.height, expected.height);
            for (int32_t at = 0; at < got.width * got.height; at++)
                assert_in_range(abs(got.pixels[at] - expected.pixels[at]), 0, 48);
            /* DefineFont stores no advances, so its are estimates. */
            assert_float_equal(advance_in_ems(font, *code), advance_in_ems(original, *code),
                               i == 1 ? 0.03 : 0.001);
            qn_image_free(world->context, &expected);
            qn_image_free(world->context, &got);
        }
        qn_font_release(font);
    }
    qn_font_release(original);
}

static void bold_comes_from_the_same_movie(void **state) {
    test_world *world = *state;
    qn_font *font = test_open_font(world, LOBBY "#lobby sans");
    bool bold = true, italic = true;
    qn_font *variant = qn_font_variant(font, &bold, &italic, &world->error);
    assert_true(qn_font_source(variant)->bold && !qn_font_source(font)->bold);
    assert_true(!bold && italic);
    qn_font_release(font);
}

static void an_inflated_movie_is_used_in_place(void **state) {
    test_world *world = *state;
    qn_blob *packed = qn_store_read(world->context, LOBBY, &world->error);
    qn_blob *movie = qn_swf_inflate(world->context, packed, &world->error);
    assert_memory_equal(movie->data, "FWS", 3);
    size_t before = world->live_bytes;
    qn_font *font = qn_font_from_blob(world->context, movie, "shared", NULL, &world->error);
    assert_ok(world, font);
    assert_in_range(world->live_bytes - before, 0, movie->size / 3);
    qn_blob_release(packed);
    qn_blob_release(movie);
    qn_image image;
    assert_ok(world, paint(world, font, U'厅', &image) && image.pixels);
    qn_image_free(world->context, &image);
    qn_font_release(font);
}

static void faces_share_one_inflated_movie_until_its_file_changes(void **state) {
    test_world *world = *state;
    qn_blob *packed = qn_store_read(world->context, LOBBY, &world->error);
    qn_blob *other = qn_store_read(world->context, EVERY_TAG, &world->error);
    qn_mount mount = qn_store_mount_memory(world->context, "a.swf", packed, NULL, &world->error);
    qn_font *plain = test_open_font(world, "a.swf");
    size_t before = world->live_bytes;
    qn_font *bold = test_open_font(world, "./A.swf#Lobby Sans Bold");
    assert_in_range(world->live_bytes - before, 0, qn_read_u32(packed->data + 4) / 3);
    qn_store_unmount(world->context, mount);
    qn_store_mount_memory(world->context, "a.swf", other, NULL, &world->error);
    qn_font_release(test_open_font(world, "a.swf#$Compacted"));
    qn_font_release(plain);
    qn_font_release(bold);
    qn_blob_release(packed);
    qn_blob_release(other);
}

static bool use_face(test_world *world, qn_blob *file, const char *face) {
    qn_font *font =
        qn_font_from_blob(world->context, file, "movie", &(qn_font_options){.face = face}, &world->error);
    bool used = font && qn_font_variant(font, &(bool){true}, &(bool){false}, &world->error);
    for (const uint32_t *code = U"A8中?"; used && *code; code++) {
        qn_image image;
        used = paint(world, font, *code, &image) && advance_in_ems(font, *code) < 1e6F;
        qn_image_free(world->context, &image);
    }
    qn_font_release(font);
    return used;
}

static bool use_movie(test_world *world, qn_blob *file) {
    qn_swf_info *info = qn_swf_describe(world->context, file, "movie", &world->error);
    qn_swf_info_free(info);
    return info && use_face(world, file, "0") && use_face(world, file, "1") &&
           use_face(world, file, "$Compacted");
}

static bool use_starved(test_world *world, void *file) {
    return use_movie(world, file);
}

static void damage_and_hunger_are_survived(void **state) {
    test_world *world = *state;
    qn_blob *file = qn_store_read(world->context, EVERY_TAG, &world->error);
    test_damage(world, file, 1500, use_movie);
    test_starve(world, use_starved, file);
    qn_blob_release(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(every_tag_draws_what_the_original_font_does),
        FULL_TEST(bold_comes_from_the_same_movie),
        FULL_TEST(an_inflated_movie_is_used_in_place),
        FULL_TEST(faces_share_one_inflated_movie_until_its_file_changes),
        FULL_TEST(damage_and_hunger_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
