/* What Quoin asks of GCC and Clang beyond C11. */
#ifndef QN_BASE_COMPILER_H
#define QN_BASE_COMPILER_H

#define QN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define QN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define QN_ALWAYS_INLINE static inline __attribute__((always_inline))
#define QN_NOINLINE __attribute__((noinline))
#define QN_COLD __attribute__((cold))
#define QN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

#define QN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define QN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define QN_MAX(a, b) ((a) > (b) ? (a) : (b))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "compiled assets are used in place");

#endif
