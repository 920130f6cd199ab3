/* Decimal numbers in files, which unlike strtod and printf do not depend on the locale. */
#ifndef QN_BASE_DECIMAL_H
#define QN_BASE_DECIMAL_H

#include <stddef.h>

#define QN_DECIMAL_SIZE 24

/* Reads a number such as 12, -.5 or 1.5E-3 that starts at `at`, and returns where it stops.
 * NULL if there is none, or if it is too large for a float. */
const char *qn_parse_decimal(const char *at, const char *end, double *value);
/* Writes a finite value in the fewest digits that read back as the same float, and then a NUL.
 * Returns the length. */
size_t qn_print_decimal(float value, char out[QN_DECIMAL_SIZE]);

#endif
