/* The vector layer on AArch64 NEON. Included by vector.h, which describes each operation. */
#include <arm_neon.h>

/* Not fmin and fmax: they treat NaN and the two zeros differently from x86. */
INLINE vf32 v_min(vf32 a, vf32 b) {
    return v_select(a < b, a, b);
}
INLINE vf32 v_max(vf32 a, vf32 b) {
    return v_select(a > b, a, b);
}
#define HAS_FMA true
INLINE vf32 v_fma(vf32 a, vf32 b, vf32 c) {
    return vfmaq_f32(c, a, b);
}
#define v_fused v_fma
INLINE vf32 v_sqrt(vf32 a) {
    return vsqrtq_f32(a);
}
INLINE bool v_any(vi32 mask) {
    return vmaxvq_u32((vu32)mask) != 0;
}
INLINE vi32 v_min_i32(vi32 a, vi32 b) {
    return vminq_s32(a, b);
}
INLINE vi32 v_max_i32(vi32 a, vi32 b) {
    return vmaxq_s32(a, b);
}
INLINE vi16 v_min_i16(vi16 a, vi16 b) {
    return vminq_s16(a, b);
}
INLINE vi16 v_max_i16(vi16 a, vi16 b) {
    return vmaxq_s16(a, b);
}
INLINE vf32 v_rint(vf32 a) {
    return vrndnq_f32(a);
}
INLINE vf32 v_floor(vf32 a) {
    return vrndmq_f32(a);
}
INLINE vf32 v_ceil(vf32 a) {
    return vrndpq_f32(a);
}
INLINE vf32 v_trunc(vf32 a) {
    return vrndq_f32(a);
}
INLINE vi32 v_rint_i32(vf32 a) {
    return vcvtnq_s32_f32(a);
}

INLINE uint8x8_t load_four_bytes(const void *p) {
    uint32_t word;
    memcpy(&word, p, sizeof word);
    return vreinterpret_u8_u32(vdup_n_u32(word));
}

INLINE vi32 v_load_i8(const void *p) {
    return vmovl_s16(vget_low_s16(vmovl_s8(vreinterpret_s8_u8(load_four_bytes(p)))));
}

INLINE vi32 v_load_u8(const void *p) {
    return (vi32)vmovl_u16(vget_low_u16(vmovl_u8(load_four_bytes(p))));
}

INLINE vi32 v_load_u16(const void *p) {
    return (vi32)vmovl_u16(vreinterpret_u16_u8(vld1_u8(p)));
}
INLINE vf32 v_load_bf16(const void *p) {
    return (vf32)((vu32)v_load_u16(p) << 16);
}
INLINE vf32 v_load_f16(const void *p) {
    return vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(p)));
}
INLINE void v_store_u16(void *p, vi32 a) {
    vst1_u8(p, vreinterpret_u8_s16(vmovn_s32(a)));
}
INLINE void v_store_f16(void *p, vf32 a) {
    vst1_u8(p, vreinterpret_u8_f16(vcvt_f16_f32(a)));
}

INLINE int16x8_t pack_i16(vi32 a, vi32 b) {
    return vqmovn_high_s32(vqmovn_s32(a), b);
}

INLINE vu8 v_pack_i8(const vi32 a[4]) {
    return (vu8)vqmovn_high_s16(vqmovn_s16(pack_i16(a[0], a[1])), pack_i16(a[2], a[3]));
}

INLINE vu8 v_pack_u8(const vi32 a[4]) {
    return vqmovun_high_s16(vqmovun_s16(pack_i16(a[0], a[1])), pack_i16(a[2], a[3]));
}

INLINE vu8 v_excess_u8(vu8 a, vu8 b) {
    return vqsubq_u8(a, b);
}

INLINE vu8 v_lookup16(const uint8_t table[16], vu8 index) {
    return vqtbl1q_u8(vld1q_u8(table), index);
}

INLINE vu8 v_lookup32(const uint8_t table[32], vu8 index) {
    return vqtbl2q_u8((uint8x16x2_t){{vld1q_u8(table), vld1q_u8(table + 16)}}, index);
}
