/* From the range of some values to their scale, by each operator's and each chip's formulas. */
#include "steps.h"

/* The outputs `scale` and `offset`, and the step's operands. */
typedef struct {
    vf32 scale, offset, factor, shift;
} scaling;

#define SMALLEST_SCALE v_splat(1e-12f)
#define INFINITE __builtin_inff()

INLINE vf32 float16_factor(float codes, vf32 range) {
    return v_select(range <= SMALLEST_SCALE, v_splat(0.0f), codes / range);
}

INLINE scaling symmetric_scaling(const scale_rule *rule, vf32 largest) {
    const float top = rule->top;
    if (rule->arithmetic == ARITHMETIC_NORM_950 || rule->arithmetic == ARITHMETIC_NORM_A2)
        largest = v_select(largest == INFINITE, v_splat(__builtin_nanf("")), largest);
    scaling s = {.scale = largest * (1.0f / top), .shift = v_splat(-0.0f)};
    switch (rule->arithmetic) {
    case ARITHMETIC_950:
    case ARITHMETIC_NORM_950:
        s.factor = s.scale;
        break;
    case ARITHMETIC_A2:
        s.factor = top / largest;
        break;
    case ARITHMETIC_310P:
        s.factor = saturate_to_float16(float16_factor(top, largest));
        break;
    case ARITHMETIC_ATB_FLOAT16:
        s.factor = round_to_float16(float16_factor(top, largest));
        break;
    case ARITHMETIC_ATB_BFLOAT16:
        s.factor = float16_factor(top, largest);
        break;
    case ARITHMETIC_QUOTIENT:
        s.scale = largest / top;
        if (rule->least_factor > 0)
            s.scale = v_select(s.scale == INFINITE, s.scale,
                               v_min(v_splat(1.0f / rule->least_factor), s.scale));
        s.factor = s.scale;
        break;
    case ARITHMETIC_BLOCK_A2:
        s.factor = 1.0f / largest * top;
        if (rule->least_factor > 0) {
            s.factor = v_max(v_splat(rule->least_factor), s.factor);
            s.scale = v_min(v_splat(1.0f / rule->least_factor), s.scale);
        }
        break;
    case ARITHMETIC_CLIPPED:
        s.scale = largest * rule->clip_ratio / top;
        s.factor = v_select(largest == 0.0f, v_splat(top), top / rule->clip_ratio / largest);
        break;
    default:
        s.factor = top / largest;
        s.scale = 1.0f / s.factor;
    }
    return s;
}

INLINE scaling asymmetric_scaling(const scale_rule *rule, vf32 low, vf32 high) {
    scaling s;
    if (rule->arithmetic == ARITHMETIC_310P) {
        vf32 factor = float16_factor(rule->width, high - low);
        s.scale = (high - low) / rule->width;
        s.offset = -(high + low) * factor * 0.5f;
        s.factor = saturate_to_float16(factor);
        s.shift = saturate_to_float16(s.offset);
        return s;
    }
    if (rule->arithmetic == ARITHMETIC_950) {
        s.factor = s.scale = (high - low) * (1.0f / rule->width);
    } else {
        s.scale = v_max((high - low) / rule->width, SMALLEST_SCALE);
        s.factor = 1.0f / s.scale;
    }
    s.offset = rule->top - high / s.scale;
    /* The tile layer's Quant computes the offset and then drops it. */
    s.shift = rule->arithmetic == ARITHMETIC_TILE ? v_splat(-0.0f) : s.offset;
    return s;
}

/* Whether no value up to `largest` can leave the quick ways to encode. */
INLINE vi32 is_tame(int step, vf32 largest, scaling s) {
    const vi32 shifts_little = v_abs(s.shift) < 0x1p29f;
    if (divides(step))
        return shifts_little & is_quick_divisor(s.factor) & (largest < s.factor * 0x1p29f);
    const float limit = step == BY_MULTIPLYING_TO_FLOAT16 ? FLOAT16.largest : 0x1p29f;
    return shifts_little & (largest * s.factor < limit);
}

INLINE void store_floats(char *target, int64_t first, int64_t count, vf32 values) {
    values = v_canonical_nans(values);
    if (first + LANES <= count)
        v_store(target + 4 * first, values);
    else
        memcpy(target + 4 * first, &values, 4 * (size_t)(count - first));
}

step_operands choose_scales(const quantizer *q, const key_ranges *ranges, int64_t count,
                            int64_t run, step_tables *tables, char *scales, char *offsets) {
    const scale_rule rule = q->scales;
    const int step = q->codes.step;
    vi32 wild = {0};
    for (int64_t i = 0; i < count; i += LANES) {
        vf32 high = (vf32)flip_negatives((vi32)v_load(ranges->high + i)), largest = high;
        scaling s;
        if (rule.symmetric) {
            s = symmetric_scaling(&rule, high);
        } else {
            const vf32 low = (vf32)flip_negatives((vi32)v_load(ranges->low + i));
            high = v_select(low == low, high, low);
            largest = v_max(-low, high);
            s = asymmetric_scaling(&rule, low, high);
            v_store(tables->shifts + i, s.shift);
            if (offsets)
                store_floats(offsets, i, count, s.offset);
        }
        v_store(tables->factors + i, s.factor);
        store_floats(scales, i, count, s.scale);
        wild |= ~is_tame(step, largest, s) & (lane_numbers() < (int32_t)(count - i));
    }
    const bool shifts = !rule.symmetric && rule.arithmetic != ARITHMETIC_TILE;
    return (step_operands){tables->factors, shifts ? tables->shifts : NULL, run, !v_any(wild)};
}

/* For a finite magnitude. */
INLINE vi32 mx_code(const mx_rule *rule, vf32 largest) {
    if (rule->reciprocal != 0) {
        const vi32 product =
            (vi32)(v_max(largest, v_splat(rule->least_magnitude)) * rule->reciprocal);
        const vi32 exponent = product >> 23;
        const vi32 rounds_up = v_select_i32(exponent == 0, product > rule->subnormal_threshold,
                                            (exponent < 254) & ((product & 0x7FFFFF) != 0));
        return (exponent - rounds_up) & (largest != 0.0f);
    }
    const vi32 bits = (vi32)(rule->rounds_to_bfloat16 ? round_to_bfloat16(largest) : largest);
    const vi32 exponent = (vi32)(((vu32)bits + (uint32_t)rule->carry) >> 23);
    return (exponent - rule->top_exponent) & (bits >> 23 >= rule->top_exponent);
}

step_operands choose_mx_scales(const mx_rule *rule, const key_ranges *ranges, int64_t count,
                               int64_t run, step_tables *tables, int32_t *codes) {
    vi32 wild = {0};
    for (int64_t i = 0; i < count; i += LANES) {
        const vi32 largest = (vi32)v_load(ranges->high + i);
        const vi32 code = (mx_code(rule, (vf32)largest) | (largest >= 0x7F800000)) & 0xFF;
        const vi32 is_flushed = (code == 0) & (largest < rule->flushed_below);
        /* The opposite power of two. A NaN factor makes every code 0. */
        const vi32 factor = (vi32)decode_e8m0((254 - code) & 0xFF) & ~is_flushed;
        v_store(codes + i, (vf32)code);
        v_store(tables->factors + i, (vf32)factor);
        wild |= (code == 0xFF) & (lane_numbers() < (int32_t)(count - i));
    }
    return (step_operands){tables->factors, NULL, run, !v_any(wild)};
}
