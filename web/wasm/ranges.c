/* Unicode's ranges start at numbers that only rise, and gzip does little for those. So the module holds the
 * steps between them, which compress to a third, and adds them up once. */
#include "base/compiler.h"
#include "host.h"

static const uint16_t steps[] = {
#include "range_steps.inc"
};

/* text/unicode/unicode.c is compiled to read this in place of qn_range_starts. */
uint16_t qn_web_range_starts[QN_COUNT(steps)];

void qn_web_add_up_ranges(void) {
    uint16_t start = 0;
    for (size_t i = 0; i < QN_COUNT(steps); i++)
        qn_web_range_starts[i] = start += steps[i];
}
