#include "support/damage.h"

#include <string.h>

#include "base/blob.h"

void test_damage(test_world *world, const qn_blob *file, int rounds,
                 bool (*load)(test_world *world, qn_blob *copy)) {
    int refusals = 0;
    for (int round = 0; round <= rounds; round++) {
        bool cut = round % 4 == 1;
        uint32_t size = cut ? test_random(world, (uint32_t)file->size) : (uint32_t)file->size;
        uint8_t *bytes;
        qn_blob *copy = qn_blob_create(world->context, size, &bytes, &world->error);
        assert_ok(world, copy);
        memcpy(bytes, file->data, size);
        for (uint32_t changes = round && !cut ? 1 + test_random(world, 3) : 0; changes; changes--) {
            const uint8_t values[] = {0, 0xFF, '9', (uint8_t)test_random(world, 256)};
            uint32_t at = test_random(world, size);
            bytes[at] = values[test_random(world, sizeof values)];
        }
        world->error = (qn_error){0};
        bool loaded = load(world, copy);
        qn_blob_release(copy);
        assert_ok(world, loaded || (round && world->error.kind && world->error.message[0]));
        refusals += !loaded;
    }
    assert_true(refusals > 0);
}
