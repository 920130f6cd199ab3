/* 128-bit vectors. The compiler turns their operators into SSE2, NEON or WebAssembly SIMD, so a kernel
 * is written once; only what has no operator is spelled per instruction set, here. */
#ifndef QN_BASE_SIMD_H
#define QN_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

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

/* Picks lanes by constant index: those of `a` first, then those of `b`. */
#define qn_shuffle __builtin_shufflevector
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

/* Each gives `b` in the lanes where either is NaN. */
static inline qn_f32x4 qn_min_f32x4(qn_f32x4 a, qn_f32x4 b) {
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return (qn_f32x4)(((a < b) & (qn_i32x4)a) | (~(a < b) & (qn_i32x4)b));
#endif
}

static inline qn_f32x4 qn_max_f32x4(qn_f32x4 a, qn_f32x4 b) {
#if defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return -qn_min_f32x4(-a, -b);
#endif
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

#endif
