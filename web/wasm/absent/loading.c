#include <quoin/context.h>

#include "formats/font/line_pattern.h"
#include "stand_in.h"
#include "store/source.h"

/* The context goes with the module's memory. */
STAND_IN(void, qn_context_destroy, qn_context *context) {
}

/* The package lists no folder of the store. */
STAND_IN(bool, qn_gather, qn_gathering *names, const char *name, qn_error *error) {
    return true;
}

/* Without this short cut, every line of a .fnt is read with care. */
STAND_IN(void, qn_pattern_add, qn_line_pattern *pattern, const char *lead, size_t length, int key) {
    pattern->count++;
}

STAND_IN(const char *, qn_read_matching_lines, qn_font_import *in, const qn_line_pattern *pattern,
         const char *at, const char *end) {
    return at;
}
