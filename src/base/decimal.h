/* Decimal numbers in files, which unlike those of strtod do not depend on the locale. */
#ifndef QN_BASE_DECIMAL_H
#define QN_BASE_DECIMAL_H

/* Reads a number such as 12, -.5 or 1.5E-3 that starts at `at`, and returns where it stops.
 * NULL if there is none, or if it is too large for a float. */
const char *qn_parse_decimal(const char *at, const char *end, double *value);

#endif
