/* sin, cos and tan, in doubles. An angle is first measured in half turns, as x / pi. */
#pragma once
#include "polynomial.h"

/* 1 / pi in pieces of 28 bits, so that the product of each with a float is exact. */
static const double INVERSE_PI[] = {0x517CC1Bp-28,  0x727220Ap-56,  0x94FE13Ap-84, 0xBE8FA9Ap-112,
                                    0x6EE06DBp-140, 0x14ACC9Ep-168, 0x21C820Fp-196};
#define INVERSE_PI_AFTER_FIRST 0x1.c9c882a53f84fp-30

/* head + rest half turns, give or take whole turns. The head is exact. */
typedef struct {
    vf64_pair head, rest;
} angle;

/* Drops whole turns from each piece of x / pi before the pieces are added. */
OUTLINE void reduce_huge_angles(vf32 x, angle *turns) {
    for (int i = 0; i < LANES; i++) {
        if (!(__builtin_fabsf(x[i]) > 0x1p24f))
            continue;
        double head = 0, rest = 0;
        for (unsigned k = 0; k < sizeof INVERSE_PI / sizeof *INVERSE_PI; k++) {
            double piece = x[i] * INVERSE_PI[k];
            piece -= 2 * __builtin_trunc(piece / 2);
            double coarse = piece + 0x1.8p22 - 0x1.8p22;
            head += coarse;
            rest += piece - coarse;
        }
        (i < LANES / 2 ? &turns->head.low : &turns->head.high)[0][i % (LANES / 2)] = head;
        (i < LANES / 2 ? &turns->rest.low : &turns->rest.high)[0][i % (LANES / 2)] = rest;
    }
}

INLINE angle angle_of(vf32 x) {
    vf64_pair wide = v_widen(x);
    angle turns = {{wide.low * INVERSE_PI[0], wide.high * INVERSE_PI[0]},
                   {wide.low * INVERSE_PI_AFTER_FIRST, wide.high * INVERSE_PI_AFTER_FIRST}};
    if (!v_any(v_abs(x) > 0x1p24f))
        return turns;
    /* A copy, so that the usual path stays in registers. */
    angle reduced = turns;
    reduce_huge_angles(x, &reduced);
    return reduced;
}

/* sin(pi (head + rest - lag)). */
INLINE vf64 sine_of_turns(vf64 head, vf64 rest, double lag) {
    /* sin(pi f) / f as a polynomial in f^2, for |f| <= 1/2: 2^-27. */
    static const double terms[] = {3.141592636895374, -5.1677096847966455, 2.5500697262914773,
                                   -0.5982421261516662, 0.07756038647420851};
    vf64 rounded = head + rest - lag + ROUNDER_F64;
    vf64 f = head - (rounded - ROUNDER_F64 + lag) + rest;
    return (vf64)((vu64)(f * POLYNOMIAL_F64(f * f, terms)) ^ (vu64)rounded << 63);
}

INLINE vf64_pair lagging_sine(angle turns, double lag) {
    return (vf64_pair){sine_of_turns(turns.head.low, turns.rest.low, lag),
                       sine_of_turns(turns.head.high, turns.rest.high, lag)};
}

INLINE vf32 v_sin(vf32 x) {
    vf64_pair sine = lagging_sine(angle_of(x), 0);
    return v_narrow(sine.low, sine.high);
}

INLINE vf32 v_cos(vf32 x) {
    vf64_pair cosine = lagging_sine(angle_of(x), -0.5);
    return v_narrow(cosine.low, cosine.high);
}

INLINE vf32 v_tan(vf32 x) {
    angle turns = angle_of(x);
    vf64_pair sine = lagging_sine(turns, 0), cosine = lagging_sine(turns, -0.5);
    return v_narrow(sine.low / cosine.low, sine.high / cosine.high);
}
