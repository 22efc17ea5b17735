/* The tile layer's Cast, with a rounding mode and a saturation mode. */
#include "lanes.h"
#include "params/tile.h"

typedef struct {
    int64_t lowest, highest;
} limits;

static limits limits_of(int dtype) {
    if (dtype == DT_INT64)
        return (limits){INT64_MIN, INT64_MAX};
    int64_t values = INT64_C(1) << bytes_of(dtype, 8);
    bool is_unsigned = dtype == DT_UINT8 || dtype == DT_UINT16 || dtype == DT_UINT32;
    return is_unsigned ? (limits){0, values - 1} : (limits){-values / 2, values / 2 - 1};
}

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

INLINE vf32 clamp_magnitude(vf32 value, float largest) {
    return v_with_sign(v_min(v_abs(value), v_splat(largest)), value);
}

/* To a value of a 16-bit float, or one past its range, so that the store has nothing to round. */
INLINE vf32 round_to_grid(int dtype, int mode, vf32 value) {
    const bool half = dtype == DT_FLOAT16;
    vf32 binade = v_max((vf32)((vi32)value & 0x7F800000), v_splat(half ? 0x1p-14f : 0x1p-126f));
    vf32 step = binade * (half ? 0x1p-10f : 0x1p-7f);
    vf32 rounded = round_to_whole(mode, value / step) * step;
    vi32 stays_finite = mode == CAST_FLOOR  ? value > 0.0f
                        : mode == CAST_CEIL ? value < 0.0f
                                            : v_splat_i32(mode == CAST_ROUND ? 0 : -1);
    rounded = v_select(stays_finite, clamp_magnitude(rounded, largest_of(dtype)), rounded);
    return v_select(v_abs(value) < __builtin_inff(), rounded, value);
}

INLINE vf32 to_float(const tile_cast_params *p, vf32 value) {
    if (p->y_dtype == DT_FLOAT)
        return p->x_dtype == DT_FLOAT && p->mode != CAST_RINT ? round_to_whole(p->mode, value)
                                                              : value;
    if (bytes_of(p->y_dtype, 1) != 2)
        return value;
    if (p->saturate)
        value = clamp_magnitude(v_zero_nans(value), largest_of(p->y_dtype));
    return p->mode == CAST_RINT ? value : round_to_grid(p->y_dtype, p->mode, value);
}

/* An int32 whose low bits are the result. Without saturation, the chip goes through int64. */
INLINE vi32 to_integer(const tile_cast_params *p, limits range, vf32 value) {
    vf32 whole = round_to_whole(p->mode, v_zero_nans(value));
    vf32 clamped = v_min(v_max(whole, v_splat((float)range.lowest)), v_splat((float)range.highest));
    if (p->saturate)
        return saturate_to_i32(clamped);
    vf32 low = wrap_to_32_bits(whole);
    return saturate_to_i32(v_select(v_abs(whole) == __builtin_inff(), clamped, low));
}

/* Exact, but for a large int32, which then either rounds to nearest or saturates anyway. */
INLINE block load_source(int dtype, const char *x, int64_t index) {
    if (dtype == DT_FLOAT)
        return load_block(DT_FLOAT, x, index);
    if (dtype != DT_INT16)
        return load_block(dtype, x, index);
    block values = load_lanes(DT_INT16, x, index, BLOCK);
    EACH_VECTOR (k)
        values.v[k] = v_from_i32((vi32)values.v[k]);
    return values;
}

static void cast_blocks(const void *params, const char *x, char *y, int64_t count) {
    const tile_cast_params p = *(const tile_cast_params *)params;
    const bool to_integers = is_integer(p.y_dtype);
    const limits range = to_integers ? limits_of(p.y_dtype) : (limits){0, 0};
    for (int64_t i = 0; i < count; i += BLOCK) {
        block values = load_source(p.x_dtype, x, i);
        if (to_integers) {
            EACH_VECTOR (k)
                values.v[k] = (vf32)to_integer(&p, range, values.v[k]);
            store_lanes(p.y_dtype, y, i, BLOCK, values);
        } else {
            EACH_VECTOR (k)
                values.v[k] = to_float(&p, values.v[k]);
            store_block_as(p.y_dtype, y, i, values, p.saturate);
        }
    }
}

INLINE void copy_element(void *target, const void *source, int64_t size) {
    if (size == 8)
        memcpy(target, source, 8);
    else if (size == 4)
        memcpy(target, source, 4);
    else if (size == 2)
        memcpy(target, source, 2);
    else
        memcpy(target, source, 1);
}

static float round_integer(int mode, int64_t number) {
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    if (mode == CAST_RINT || magnitude < 1 << 24)
        return (float)number;
    uint64_t step = UINT64_C(1) << (40 - __builtin_clzll(magnitude)), rest = magnitude % step;
    bool outward = mode == (number < 0 ? CAST_FLOOR : CAST_CEIL);
    bool goes_up = mode == CAST_ROUND ? 2 * rest >= step : outward && rest;
    float rounded = (float)(magnitude - rest + (goes_up ? step : 0));
    return number < 0 ? -rounded : rounded;
}

static int64_t round_to_int64(int mode, float value) {
    float whole = round_to_whole(mode, v_zero_nans(v_splat(value)))[0];
    return whole >= 0x1p63f ? INT64_MAX : whole < -0x1p63f ? INT64_MIN : (int64_t)whole;
}

/* The pairs that need more than float32 lanes: between wide or other integers, and FLOAT. */
static void cast_through_int64(const tile_cast_params *p, const char *x, char *y, int64_t count) {
    const int64_t x_size = bytes_of(p->x_dtype, 1), y_size = bytes_of(p->y_dtype, 1);
    const limits from = limits_of(p->x_dtype), to = limits_of(p->y_dtype);
    const uint64_t sign = 0 - (uint64_t)from.lowest;
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        float real;
        copy_element(&bits, x + i * x_size, x_size);
        memcpy(&real, &bits, sizeof real);
        int64_t number = p->x_dtype == DT_FLOAT ? round_to_int64(p->mode, real)
                                                : (int64_t)((bits ^ sign) - sign);
        if (p->y_dtype == DT_FLOAT) {
            real = round_integer(p->mode, number);
            memcpy(y + i * y_size, &real, sizeof real);
        } else {
            number = p->saturate ? min_i64(max_i64(number, to.lowest), to.highest) : number;
            copy_element(y + i * y_size, &number, y_size);
        }
    }
}

static bool needs_int64(const tile_cast_params *p) {
    return p->x_dtype == DT_INT64 || p->y_dtype == DT_INT64 ||
           (is_integer(p->x_dtype) && is_integer(p->y_dtype)) ||
           (p->x_dtype == DT_INT32 && p->y_dtype == DT_FLOAT && p->mode != CAST_RINT);
}

static void cast_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const tile_cast_params *p = launch->params;
    const char *x = (const char *)launch->operands[0] + bytes_of(p->x_dtype, begin);
    char *y = (char *)launch->operands[1] + bytes_of(p->y_dtype, begin);
    if (needs_int64(p))
        cast_through_int64(p, x, y, end - begin);
    else
        map_with_tail(cast_blocks, p, p->x_dtype, x, p->y_dtype, y, end - begin);
}

KERNEL(tile_cast) {
    const tile_cast_params *p = launch->params;
    launch->parallel_for(p->count, ELEMENTWISE_GRAIN, cast_task, launch);
    return NULL;
}
