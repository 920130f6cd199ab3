/* For tests of scenes. */
#ifndef QUOIN_TESTS_SCENES_H
#define QUOIN_TESTS_SCENES_H

#include "support/support.h"

#define TEST_BACKPACK TEST_FIXTURES "/scenes/backpack/"
#define TEST_GENERATED TEST_FIXTURES "/scenes/generated/"
#define TEST_ANIMATED TEST_FIXTURES "/scenes/animated/"
#define NO_NODE ((qn_node){0})

qn_scene *test_scene(test_world *world);
qn_prefab *test_prefab(test_world *world, const char *name);
/* An instance of the file under the scene's root. */
qn_node test_instantiate(test_world *world, qn_scene *scene, const char *name);
qn_node_info test_node(test_world *world, qn_scene *scene, qn_node node);
/* The node at a path, which must exist. */
qn_node_info test_node_at(test_world *world, qn_scene *scene, qn_node from, const char *path);

/* The rectangle from scene space's origin, on a new transparent image. `batches` may be NULL. */
qn_image test_render_scene(test_world *world, qn_scene *scene, int32_t width, int32_t height,
                           uint32_t *batches);

/* Writes a .csd whose root is 100 by 100 and holds `children`, and returns its path. `tracks` go in a
 * timeline of 100 frames, whose clip "late" runs from 60 to 90. */
const char *test_write_csd(test_world *world, const char *name, const char *children, const char *tracks);

#define assert_near(value, expected) assert_float_equal(value, expected, 0.002)

#endif
