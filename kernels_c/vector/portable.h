/* The vector layer without intrinsics. Included by vector.h, which describes each operation. */

INLINE vf32 v_min(vf32 a, vf32 b) {
    return v_select(a < b, a, b);
}
INLINE vf32 v_max(vf32 a, vf32 b) {
    return v_select(a > b, a, b);
}
#define HAS_FMA false
INLINE vf32 v_fma(vf32 a, vf32 b, vf32 c) {
    return a * b + c;
}

/* The product is exact in a double. Rounding the sum to odd keeps, in its last bit, whether
 * anything was lost, so that rounding it again to float gives what a single rounding would. */
INLINE vf64 fused_to_odd(vf64 a, vf64 b, vf64 c) {
    vf64 product = a * b, sum = product + c, added = sum - product;
    vf64 outward_loss = ((product - (sum - added)) + (c - added)) * sum;
    vu64 too_large = (vu64)(outward_loss < 0), too_small = (vu64)(outward_loss > 0);
    return (vf64)(((vu64)sum + too_large) | (too_large | too_small) >> 63);
}

/* Out of line, or every polynomial would take long to compile. */
OUTLINE vf32 v_fused(vf32 a, vf32 b, vf32 c) {
    vf64_pair x = v_widen(a), y = v_widen(b), z = v_widen(c);
    return v_narrow(fused_to_odd(x.low, y.low, z.low), fused_to_odd(x.high, y.high, z.high));
}

INLINE vf32 v_sqrt(vf32 a) {
    for (int i = 0; i < LANES; i++)
        a[i] = __builtin_sqrtf(a[i]);
    return a;
}
INLINE bool v_any(vi32 mask) {
    return (((vu64)mask)[0] | ((vu64)mask)[1]) != 0;
}
INLINE vi32 v_min_i32(vi32 a, vi32 b) {
    return b ^ ((a ^ b) & (a < b));
}
INLINE vi32 v_max_i32(vi32 a, vi32 b) {
    return b ^ ((a ^ b) & (a > b));
}
INLINE vi16 v_min_i16(vi16 a, vi16 b) {
    return b ^ ((a ^ b) & (a < b));
}
INLINE vi16 v_max_i16(vi16 a, vi16 b) {
    return b ^ ((a ^ b) & (a > b));
}

#include "minifloat.h"

/* From 2^23 up a float has no fraction, so adding 2^23 rounds a smaller one. */
INLINE vf32 v_rint(vf32 a) {
    vf32 magnitude = v_abs(a);
    return v_select(magnitude < 0x1p23f, v_with_sign(magnitude + 0x1p23f - 0x1p23f, a), a);
}

INLINE vf32 v_floor(vf32 a) {
    vf32 nearest = v_rint(a);
    return v_select(nearest > a, nearest - 1.0f, nearest);
}

INLINE vf32 v_ceil(vf32 a) {
    return -v_floor(-a);
}
INLINE vf32 v_trunc(vf32 a) {
    return v_with_sign(v_floor(v_abs(a)), a);
}
INLINE vi32 v_rint_i32(vf32 a) {
    return __builtin_convertvector(v_rint(a), vi32);
}

typedef int8_t narrow_i8 __attribute__((vector_size(LANES)));
typedef uint16_t narrow_u16 __attribute__((vector_size(2 * LANES)));

INLINE vi32 v_load_i8(const void *p) {
    narrow_i8 values;
    memcpy(&values, p, sizeof values);
    return __builtin_convertvector(values, vi32);
}

INLINE vi32 v_load_u8(const void *p) {
    return v_load_i8(p) & 0xFF;
}

INLINE vi32 v_load_u16(const void *p) {
    narrow_u16 values;
    memcpy(&values, p, sizeof values);
    return __builtin_convertvector(values, vi32);
}

INLINE void v_store_u16(void *p, vi32 a) {
    narrow_u16 values = __builtin_convertvector(a, narrow_u16);
    memcpy(p, &values, sizeof values);
}

INLINE vf32 v_load_bf16(const void *p) {
    return (vf32)((vu32)v_load_u16(p) << 16);
}
INLINE vf32 v_load_f16(const void *p) {
    return decode_minifloat(FLOAT16, v_load_u16(p));
}
INLINE void v_store_f16(void *p, vf32 a) {
    v_store_u16(p, encode_minifloat(FLOAT16, a, false));
}

INLINE vu8 pack_clamped(const vi32 a[4], int32_t lowest, int32_t highest) {
    int32_t wide[4 * LANES];
    UNROLL for (int k = 0; k < 4; k++) {
        vi32 raised = v_select_i32(a[k] < lowest, v_splat_i32(lowest), a[k]);
        vi32 clamped = v_select_i32(raised > highest, v_splat_i32(highest), raised);
        memcpy(wide + k * LANES, &clamped, sizeof clamped);
    }
    uint8_t bytes[4 * LANES];
    for (int i = 0; i < 4 * LANES; i++)
        bytes[i] = (uint8_t)wide[i];
    return (vu8)v_load(bytes);
}

INLINE vu8 v_pack_i8(const vi32 a[4]) {
    return pack_clamped(a, INT8_MIN, INT8_MAX);
}
INLINE vu8 v_pack_u8(const vi32 a[4]) {
    return pack_clamped(a, 0, UINT8_MAX);
}

INLINE vu8 v_excess_u8(vu8 a, vu8 b) {
    return (a - b) & (vu8)(a > b);
}

#define v_lookup16 v_lookup32
INLINE vu8 v_lookup32(const uint8_t *table, vu8 index) {
    uint8_t found[4 * LANES];
    for (int i = 0; i < 4 * LANES; i++)
        found[i] = table[index[i]];
    return (vu8)v_load(found);
}
