/* Sines and cosines of degrees: quicker than libc's, exact at right angles, and alike on every platform. */
#ifndef QN_SCENE_TURN_H
#define QN_SCENE_TURN_H

#include "base/geometry.h"
#include "base/simd.h"

/* Four sines, each within 3e-7. */
static inline qn_f32x4 qn_sines(qn_f32x4 degrees) {
    /* Adding this rounds to a whole number, and leaves it in the low bits. */
    const float rounder = 12582912;
    qn_f32x4 half_turns = degrees * (1.0F / 180) + rounder;
    qn_f32x4 x = (degrees - (half_turns - rounder) * 180) * (1.0F / 90);
    x = (qn_f32x4)((qn_u32x4)x ^ (qn_u32x4)half_turns << 31);
    qn_f32x4 square = x * x;
    /* Written so that it is exactly 0 and 1 where x is. */
    qn_f32x4 bulge =
        (0.57079632F - square * 0.07516757F) + square * square * (0.00452338F - square * 0.00015363F);
    return x + x * (1 - square) * bulge;
}

/* The unit vector that many degrees anticlockwise from the x axis. */
static inline qn_point qn_turn_by(float degrees) {
    qn_f32x4 sines = qn_sines((qn_f32x4){degrees + 90, degrees});
    return (qn_point){sines[0], sines[1]};
}

#endif
