/* Feeds a parser broken copies of a good file. */
#ifndef QUOIN_TESTS_DAMAGE_H
#define QUOIN_TESTS_DAMAGE_H

#include "support/support.h"

/* `load` uses whatever loads, and returns whether anything did. The whole file must load; of `rounds` copies
 * that are cut short or have a few bytes changed, some must be refused, and each refusal must say why. */
void test_damage(test_world *world, const qn_blob *file, int rounds,
                 bool (*load)(test_world *world, qn_blob *copy));

#endif
