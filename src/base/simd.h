/* 128-bit vectors. The compiler turns their operators into SSE2, NEON or WebAssembly SIMD, so a kernel
 * is written once; only what has no operator is spelled per instruction set, here. */
#ifndef QN_BASE_SIMD_H
#define QN_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef uint8_t qn_u8x16 __attribute__((vector_size(16)));
typedef uint16_t qn_u16x8 __attribute__((vector_size(16)));
typedef int16_t qn_i16x8 __attribute__((vector_size(16)));
typedef uint32_t qn_u32x4 __attribute__((vector_size(16)));
typedef int32_t qn_i32x4 __attribute__((vector_size(16)));
typedef uint64_t qn_u64x2 __attribute__((vector_size(16)));
typedef float qn_f32x4 __attribute__((vector_size(16)));
typedef double qn_f64x2 __attribute__((vector_size(16)));

/* Picks lanes by constant index: those of `a` first, then those of `b`. */
#define qn_shuffle __builtin_shufflevector
/* The same from one vector of floats. As integers, SSE2 does it without overwriting the source. */
#define qn_rearrange(lanes, ...) ((qn_f32x4)qn_shuffle((qn_u32x4)(lanes), (qn_u32x4){0}, __VA_ARGS__))
/* Converts each lane's value, where a cast would keep its bits. */
#define qn_convert __builtin_convertvector

/* Loads and stores need no alignment. Cast to and from the lanes wanted. */
static inline qn_u8x16 qn_load16(const void *from) {
    qn_u8x16 vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

static inline void qn_store16(void *to, qn_u8x16 vector) {
    memcpy(to, &vector, sizeof vector);
}

/* `a` in the lanes where a comparison held, and `b` in the rest. */
static inline qn_f32x4 qn_choose(qn_i32x4 compared, qn_f32x4 a, qn_f32x4 b) {
    return (qn_f32x4)((compared & (qn_i32x4)a) | (~compared & (qn_i32x4)b));
}

/* Each gives `b` in the lanes where either is NaN. */
static inline qn_f32x4 qn_min_f32x4(qn_f32x4 a, qn_f32x4 b) {
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return qn_choose(a < b, a, b);
#endif
}

static inline qn_f32x4 qn_max_f32x4(qn_f32x4 a, qn_f32x4 b) {
#if defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return -qn_min_f32x4(-a, -b);
#endif
}

static inline qn_f32x4 qn_splat_f32x4(float value) {
    return (qn_f32x4){value, value, value, value};
}

static inline qn_f32x4 qn_abs_f32x4(qn_f32x4 values) {
    return (qn_f32x4)((qn_u32x4)values & 0x7FFFFFFF);
}

/* Four rows become four columns. */
static inline void qn_transpose(qn_f32x4 rows[4]) {
    qn_f32x4 a = qn_shuffle(rows[0], rows[1], 0, 4, 1, 5), b = qn_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    qn_f32x4 c = qn_shuffle(rows[0], rows[1], 2, 6, 3, 7), d = qn_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = qn_shuffle(a, b, 0, 1, 4, 5);
    rows[1] = qn_shuffle(a, b, 2, 3, 6, 7);
    rows[2] = qn_shuffle(c, d, 0, 1, 4, 5);
    rows[3] = qn_shuffle(c, d, 2, 3, 6, 7);
}

/* NaN becomes `low`. */
static inline qn_f32x4 qn_clamp_f32x4(qn_f32x4 values, float low, float high) {
    return qn_min_f32x4(qn_max_f32x4(values, (qn_f32x4){low, low, low, low}),
                        (qn_f32x4){high, high, high, high});
}

/* One bit for each byte of a comparison's result, the first byte lowest. */
static inline uint32_t qn_byte_mask(qn_u8x16 compared) {
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)compared);
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)compared);
#else
    qn_u64x2 bits = (qn_u64x2)compared & 0x8040201008040201U;
    return (uint32_t)(bits[0] * 0x0101010101010101U >> 56 | bits[1] * 0x0101010101010101U >> 56 << 8);
#endif
}

static inline qn_u8x16 qn_max_u8x16(qn_u8x16 a, qn_u8x16 b) {
#if defined(__SSE2__)
    return (qn_u8x16)_mm_max_epu8((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (qn_u8x16)wasm_u8x16_max((v128_t)a, (v128_t)b);
#elif defined(__aarch64__)
    return (qn_u8x16)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
    return b ^ ((a ^ b) & (qn_u8x16)(a > b));
#endif
}

static inline qn_u8x16 qn_subtract_saturated(qn_u8x16 a, qn_u8x16 b) {
#if defined(__SSE2__)
    return (qn_u8x16)_mm_subs_epu8((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return (qn_u8x16)wasm_u8x16_sub_sat((v128_t)a, (v128_t)b);
#elif defined(__aarch64__)
    return (qn_u8x16)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
    return qn_max_u8x16(a, b) - b;
#endif
}

static inline qn_u8x16 qn_add_saturated(qn_u8x16 a, qn_u8x16 b) {
#if defined(__SSE2__)
    return (qn_u8x16)_mm_adds_epu8((__m128i)a, (__m128i)b);
#else
    return ~qn_subtract_saturated(~a, b);
#endif
}

static inline qn_i16x8 qn_min_i16x8(qn_i16x8 a, qn_i16x8 b) {
#if defined(__SSE2__)
    return (qn_i16x8)_mm_min_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

static inline qn_i16x8 qn_max_i16x8(qn_i16x8 a, qn_i16x8 b) {
#if defined(__SSE2__)
    return (qn_i16x8)_mm_max_epi16((__m128i)a, (__m128i)b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

/* The upper half of each product. */
static inline qn_u16x8 qn_multiply_high(qn_u16x8 a, qn_u16x8 b) {
#if defined(__SSE2__)
    return (qn_u16x8)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
#else
    typedef uint32_t wide __attribute__((vector_size(32)));
    return qn_convert(qn_convert(a, wide) * qn_convert(b, wide) >> 16, qn_u16x8);
#endif
}

/* The first or the last eight bytes, each in a lane of its own. */
static inline qn_u16x8 qn_widen_low(qn_u8x16 bytes) {
    return (qn_u16x8)qn_shuffle(bytes, (qn_u8x16){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static inline qn_u16x8 qn_widen_high(qn_u8x16 bytes) {
    return (qn_u16x8)qn_shuffle(bytes, (qn_u8x16){0}, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30,
                                15, 31);
}

/* The reverse, for lanes that are all below 256. */
static inline qn_u8x16 qn_narrow(qn_u16x8 low, qn_u16x8 high) {
#if defined(__SSE2__)
    return (qn_u8x16)_mm_packus_epi16((__m128i)low, (__m128i)high);
#else
    return qn_shuffle((qn_u8x16)low, (qn_u8x16)high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,
                      30);
#endif
}

/* Four bytes, each as a float. */
QN_ALWAYS_INLINE qn_f32x4 qn_load_levels(const uint8_t *from) {
    uint32_t four;
    memcpy(&four, from, sizeof four);
    qn_u16x8 wide = qn_widen_low((qn_u8x16)(qn_u32x4){four});
    return qn_convert((qn_i32x4)qn_shuffle(wide, (qn_u16x8){0}, 0, 8, 1, 9, 2, 10, 3, 11), qn_f32x4);
}

/* The reverse, which rounds, and clamps to a byte. */
QN_ALWAYS_INLINE void qn_store_levels(uint8_t *to, qn_f32x4 levels) {
    qn_u16x8 lanes = (qn_u16x8)qn_convert(qn_clamp_f32x4(levels + 0.5F, 0, 255), qn_i32x4);
    lanes = (qn_u16x8)qn_narrow(lanes, lanes);
    qn_u8x16 bytes = qn_narrow(lanes, lanes);
    memcpy(to, &bytes, 4);
}

#endif
