/* Dynamic quantization, from the range of some values to their codes, by each chip's formulas. */
#ifndef ACLNN_DYNAMIC_SCALE_H
#define ACLNN_DYNAMIC_SCALE_H

#include "kernels/kernel.h"
#include "params/dynamic_quant.h"
#include "vector/divisor.h"

/* Symmetric quantization needs only the largest magnitude, which it keeps in `high`. */
typedef struct {
    vi32 low, high;
} key_range;

INLINE key_range empty_range(void) {
    return (key_range){v_splat_i32(INT32_MAX), v_splat_i32(INT32_MIN)};
}

INLINE key_range widen_range(key_range range, vf32 values, bool symmetric) {
    if (symmetric)
        return (key_range){range.low, v_max_i32(range.high, (vi32)v_abs(values))};
    vi32 keys = flip_negatives((vi32)values);
    return (key_range){v_min_i32(range.low, keys), v_max_i32(range.high, keys)};
}

/* How a value, a factor and a shift make the number that is stored. */
enum { DIVIDE, DIVIDE_BY_TAME_SCALE, MULTIPLY, MULTIPLY_IN_FLOAT16, MULTIPLY_AND_WRAP };

INLINE int step_of(const dynamic_quant_params *p) {
    static const int steps[] = {
        [ARITHMETIC_950] = DIVIDE,
        [ARITHMETIC_A2] = MULTIPLY,
        [ARITHMETIC_310P] = MULTIPLY_IN_FLOAT16,
        [ARITHMETIC_TILE] = MULTIPLY_AND_WRAP,
        [ARITHMETIC_ATB] = MULTIPLY_IN_FLOAT16,
    };
    return steps[p->arithmetic];
}

INLINE vf32 saturate_to_float16(vf32 value) {
    return round_to_float16(v_max(v_splat(-65504.0f), v_min(v_splat(65504.0f), value)));
}

INLINE vf32 apply_step(int step, vf32 value, vf32 factor, vf32 shift) {
    switch (step) {
    case DIVIDE:
        return value / factor + shift;
    case MULTIPLY:
        return value * factor + shift;
    case MULTIPLY_IN_FLOAT16:
        value = saturate_to_float16(saturate_to_float16(value * factor) + shift);
        return v_trunc(value + v_with_sign(v_splat(0.5f), value));
    default:
        return wrap_to_32_bits(value * factor);
    }
}

/* The outputs `scale` and `offset`, and the step's operands. A shift of -0 changes nothing. */
typedef struct {
    vf32 scale, offset, factor, shift;
    /* Where every result is a number that fits int32, and any divisor is a quick one. */
    vi32 tame;
} scaling;

#define SMALLEST_SCALE v_splat(1e-12f)

INLINE vf32 float16_factor(float codes, vf32 range) {
    return v_select(range <= SMALLEST_SCALE, v_splat(0.0f), codes / range);
}

INLINE scaling symmetric_scaling(const dynamic_quant_params *p, vf32 largest) {
    scaling s = {.scale = largest * (1.0f / p->top), .shift = v_splat(-0.0f)};
    if (p->arithmetic == ARITHMETIC_950)
        s.factor = s.scale;
    else if (p->arithmetic == ARITHMETIC_310P)
        s.factor = saturate_to_float16(float16_factor(p->top, largest));
    else if (p->arithmetic == ARITHMETIC_ATB && p->x_dtype == DT_FLOAT16)
        s.factor = round_to_float16(float16_factor(p->top, largest));
    else if (p->arithmetic == ARITHMETIC_ATB)
        s.factor = float16_factor(p->top, largest);
    else
        s.factor = p->top / largest;
    if (p->arithmetic == ARITHMETIC_TILE)
        s.scale = 1.0f / s.factor;
    return s;
}

INLINE scaling asymmetric_scaling(const dynamic_quant_params *p, vf32 low, vf32 high) {
    scaling s;
    if (p->arithmetic == ARITHMETIC_310P) {
        vf32 factor = float16_factor(p->width, high - low);
        s.scale = (high - low) / p->width;
        s.offset = -(high + low) * factor * 0.5f;
        s.factor = saturate_to_float16(factor);
        s.shift = saturate_to_float16(s.offset);
        return s;
    }
    if (p->arithmetic == ARITHMETIC_950) {
        s.factor = s.scale = (high - low) * (1.0f / p->width);
    } else {
        s.scale = v_max((high - low) / p->width, SMALLEST_SCALE);
        s.factor = 1.0f / s.scale;
    }
    s.offset = p->top - high / s.scale;
    /* The tile layer's Quant computes the offset and then drops it. */
    s.shift = p->arithmetic == ARITHMETIC_TILE ? v_splat(-0.0f) : s.offset;
    return s;
}

INLINE scaling scaling_of(const dynamic_quant_params *p, key_range range) {
    vf32 high = (vf32)flip_negatives(range.high);
    vf32 low = p->symmetric ? -high : (vf32)flip_negatives(range.low);
    high = v_select(low == low, high, low);
    scaling s = p->symmetric ? symmetric_scaling(p, high) : asymmetric_scaling(p, low, high);
    /* Each step is monotonic, so the ends of the range speak for all of it. */
    int step = p->arithmetic == ARITHMETIC_950 ? DIVIDE : MULTIPLY;
    s.tame = (v_abs(apply_step(step, low, s.factor, s.shift)) < 0x1p30f) &
             (v_abs(apply_step(step, high, s.factor, s.shift)) < 0x1p30f);
    if (step == DIVIDE)
        s.tame &= is_quick_divisor(s.factor);
    s.scale = v_canonical_nans(s.scale);
    s.offset = v_canonical_nans(s.offset);
    return s;
}

#endif
