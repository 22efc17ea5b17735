/* The loop engine's operations that only the tile layer has: its Cast rounds and saturates with
 * these, and leaves the conversion nothing to round. */
#include "kernels/elementwise/operation.h"
#include "params/tile.h"

INLINE vf32 round_to_whole(int mode, vf32 value) {
    if (mode == CAST_RINT)
        return v_rint(value);
    if (mode == CAST_FLOOR)
        return v_floor(value);
    if (mode == CAST_CEIL)
        return v_ceil(value);
    vf32 magnitude = v_abs(value), whole = v_trunc(magnitude);
    vi32 goes_up = {0};
    if (mode == CAST_ROUND)
        goes_up = magnitude - whole >= 0.5f;
    if (mode == CAST_ODD)
        goes_up = (magnitude != whole) & (v_trunc(whole * 0.5f) * 2.0f == whole);
    return v_with_sign(v_select(goes_up, whole + 1.0f, whole), value);
}

INLINE vf32 clamp_magnitude(vf32 value, vf32 largest) {
    return v_with_sign(v_min(v_abs(value), largest), value);
}

/* To a value of a 16-bit float, or one past its range. */
INLINE vf32 round_to_grid(int dtype, int mode, vf32 value) {
    const bool half = dtype == DT_FLOAT16;
    vf32 binade = v_max((vf32)((vi32)value & 0x7F800000), v_splat(half ? 0x1p-14f : 0x1p-126f));
    vf32 step = binade * (half ? 0x1p-10f : 0x1p-7f);
    vf32 rounded = round_to_whole(mode, value / step) * step;
    vi32 stays_finite = mode == CAST_FLOOR  ? value > 0.0f
                        : mode == CAST_CEIL ? value < 0.0f
                                            : v_splat_i32(mode == CAST_ROUND ? 0 : -1);
    vf32 finite = clamp_magnitude(rounded, v_splat(largest_of(dtype)));
    return v_select(v_abs(value) < __builtin_inff(), v_select(stays_finite, finite, rounded),
                    value);
}

INLINE vf32 saturate(vf32 value, vf32 largest) {
    return clamp_magnitude(v_zero_nans(value), largest);
}

/* An int32 whose low bits are the result. Without saturation, the chip goes through int64. */
INLINE vi32 to_integer(vf32 value, int mode, bool saturates, vf32 lowest, vf32 highest) {
    vf32 whole = round_to_whole(mode, v_zero_nans(value));
    vf32 clamped = v_min(v_max(whole, lowest), highest);
    if (saturates)
        return saturate_to_i32(clamped);
    vf32 low = wrap_to_32_bits(whole);
    return saturate_to_i32(v_select(v_abs(whole) == __builtin_inff(), clamped, low));
}

INLINE float round_integer(int64_t number, int mode) {
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    if (magnitude < 1 << 24)
        return (float)number;
    uint64_t step = UINT64_C(1) << (40 - __builtin_clzll(magnitude)), rest = magnitude % step;
    bool outward = mode == (number < 0 ? CAST_FLOOR : CAST_CEIL);
    bool goes_up = mode == CAST_ROUND ? 2 * rest >= step : outward && rest;
    float rounded = (float)(magnitude - rest + (goes_up ? step : 0));
    return number < 0 ? -rounded : rounded;
}

VECTORS(tile_round, F32, F32, round_to_whole((int)b[0], a))
VECTORS(tile_saturate, F32, F32, saturate(a, b))
VECTORS(tile_round_to_grid, F32, F32,
        round_to_grid((int)c[0], (int)b[0], d[0] != 0 ? saturate(a, d) : a))
VECTORS(tile_to_integer, F32, I32, to_integer(a, (int)b[0], c[0] != 0, d, e))
SCALARS(tile_round_integer, I64, F32, round_integer(a, (int)b))
SCALARS(tile_saturate, I64, I64, min_i64(max_i64(a, b), c))

/* A NaN in either gives the second. */
VECTORS(tile_max, F32, F32, v_max(a, b))
VECTORS(tile_max, I32, I32, v_max_i32(a, b))
