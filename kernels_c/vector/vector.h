/* The vector layer. Arithmetic, comparisons and shifts are C operators on GNU vector types; the
 * few operations that have no operator come from one header for each instruction set:
 *
 *   v_min, v_max                    a < b ? a : b and a > b ? a : b, so b if either is NaN
 *   v_min_i32, v_max_i32, v_min_i16, v_max_i16    of signed integers
 *   v_fma                           a * b + c, rounded only once if HAS_FMA
 *   v_fused                         a * b + c, always rounded only once; slow unless HAS_FMA
 *   v_sqrt                          correctly rounded
 *   v_any                           whether a mask is set in any lane
 *   v_rint, v_floor, v_ceil, v_trunc    to a whole number, as a float
 *   v_rint_i32                      to int32, ties to even; only for values that fit
 *   v_load_i8, v_load_u8, v_load_u16, v_load_f16, v_load_bf16    LANES elements, widened
 *   v_store_u16, v_store_f16        LANES elements, narrowed (0..65535; ties to even)
 *   v_pack_i8, v_pack_u8            four int32 vectors to one of bytes, saturating
 *   v_excess_u8                     a - b for each byte, or 0 if b is larger
 *   v_lookup16, v_lookup32          table[index] for each byte, with index < 16 or 32
 */
#ifndef ACLNN_VECTOR_H
#define ACLNN_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(ACLNN_ISA_avx512)
#define ISA_NAME "avx512"
#define ISA_HEADER "avx512.h"
#define LANES 16
#elif defined(ACLNN_ISA_avx2)
#define ISA_NAME "avx2"
#define ISA_HEADER "avx2.h"
#define LANES 8
#elif defined(ACLNN_ISA_neon)
#define ISA_NAME "neon"
#define ISA_HEADER "neon.h"
#define LANES 4
#else
#define ISA_NAME "portable"
#define ISA_HEADER "portable.h"
#define LANES 4
#endif

/* Under -fno-inline no loop is specialised, so that a build with sanitizers compiles quickly. */
#ifdef __NO_INLINE__
#define INLINE static inline
#define UNROLL
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#endif
#define OUTLINE static __attribute__((noinline, unused))

/* UNROLL is only a hint, but clang warns about each loop for which it declines. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

typedef float vf32 __attribute__((vector_size(4 * LANES)));
typedef int32_t vi32 __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu32 __attribute__((vector_size(4 * LANES)));
typedef int16_t vi16 __attribute__((vector_size(4 * LANES)));
typedef uint8_t vu8 __attribute__((vector_size(4 * LANES)));
typedef int8_t vi8 __attribute__((vector_size(4 * LANES)));
typedef double vf64 __attribute__((vector_size(4 * LANES)));
typedef uint64_t vu64 __attribute__((vector_size(4 * LANES)));

INLINE int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}
INLINE int64_t max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}
INLINE int64_t ceil_div(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

/* Subtracting +0 keeps every value, -0 included; adding it would not. */
INLINE vf32 v_splat(float value) {
    return value - (vf32){0};
}
INLINE vi32 v_splat_i32(int32_t value) {
    return value + (vi32){0};
}

INLINE vf32 v_load(const void *source) {
    vf32 value;
    memcpy(&value, source, sizeof value);
    return value;
}

INLINE void v_store(void *target, vf32 value) {
    memcpy(target, &value, sizeof value);
}

/* A mask is what a comparison gives: all ones or all zeros in each lane. */
INLINE vi32 v_select_i32(vi32 mask, vi32 yes, vi32 no) {
    return (yes & mask) | (no & ~mask);
}

INLINE vf32 v_select(vi32 mask, vf32 yes, vf32 no) {
    return (vf32)v_select_i32(mask, (vi32)yes, (vi32)no);
}

INLINE vf32 v_abs(vf32 value) {
    return (vf32)((vi32)value & INT32_MAX);
}
INLINE vf32 v_zero_nans(vf32 value) {
    return (vf32)((vi32)value & (value == value));
}
INLINE vf32 v_from_i32(vi32 value) {
    return __builtin_convertvector(value, vf32);
}

/* Gives `magnitude`, which must not be negative, the sign of `source`. */
INLINE vf32 v_with_sign(vf32 magnitude, vf32 source) {
    return (vf32)((vi32)magnitude | ((vi32)source & INT32_MIN));
}

/* CPUs disagree on the sign and payload of the NaNs that they make; our outputs must not. */
#ifndef ACLNN_ISA_avx512
INLINE vf32 v_canonical_nans(vf32 value) {
    return v_select(value == value, value, (vf32)v_splat_i32(0x7FC00000));
}
#endif

/* LANES doubles. They travel as two vectors, since no register is wide enough for all. */
typedef struct {
    vf64 low, high;
} vf64_pair;

typedef union {
    double all __attribute__((vector_size(8 * LANES)));
    vf64_pair halves;
} joined_halves;

INLINE vf64_pair v_widen(vf32 value) {
    joined_halves wide;
    wide.all = __builtin_convertvector(value, __typeof__(wide.all));
    return wide.halves;
}

INLINE vf32 v_narrow(vf64 low, vf64 high) {
    joined_halves wide = {.halves = {low, high}};
    return __builtin_convertvector(wide.all, vf32);
}

#include ISA_HEADER

#endif
