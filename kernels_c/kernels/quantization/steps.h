/* From a value, a factor and a shift to the number that is stored. */
#pragma once
#include "stages.h"
#include "vector/divisor.h"

INLINE vf32 saturate_to_float16(vf32 value) {
    return round_to_float16(v_max(v_splat(-65504.0f), v_min(v_splat(65504.0f), value)));
}

/* A shift of -0 changes nothing. */
INLINE vf32 apply_step(int step, vf32 value, vf32 factor, vf32 shift) {
    switch (step) {
    case BY_DIVIDING:
        return value / factor + shift;
    case BY_MULTIPLYING:
        return value * factor + shift;
    case BY_DIVIDING_TO_BFLOAT16:
        return round_to_bfloat16(value / factor + shift);
    case BY_MULTIPLYING_TO_FLOAT16:
        return round_to_float16(value * factor);
    case BY_MULTIPLYING_IN_FLOAT16:
        value = saturate_to_float16(saturate_to_float16(value * factor) + shift);
        return v_trunc(value + v_with_sign(v_splat(0.5f), value));
    default:
        return wrap_to_32_bits(value * factor);
    }
}

INLINE bool divides(int step) {
    return step == BY_DIVIDING || step == BY_DIVIDING_TO_BFLOAT16;
}
