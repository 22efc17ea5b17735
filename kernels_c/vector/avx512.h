/* The vector layer on AVX-512 F, BW, DQ and VL. Included by vector.h, which describes each
 * operation. */
#include <immintrin.h>

INLINE vf32 v_min(vf32 a, vf32 b) {
    return _mm512_min_ps(a, b);
}
INLINE vf32 v_max(vf32 a, vf32 b) {
    return _mm512_max_ps(a, b);
}
#define HAS_FMA true
INLINE vf32 v_fma(vf32 a, vf32 b, vf32 c) {
    return _mm512_fmadd_ps(a, b, c);
}
#define v_fused v_fma
INLINE vf32 v_sqrt(vf32 a) {
    return _mm512_sqrt_ps(a);
}
INLINE bool v_any(vi32 mask) {
    return _mm512_movepi32_mask((__m512i)mask) != 0;
}
INLINE vi32 v_min_i32(vi32 a, vi32 b) {
    return (vi32)_mm512_min_epi32((__m512i)a, (__m512i)b);
}
INLINE vi32 v_max_i32(vi32 a, vi32 b) {
    return (vi32)_mm512_max_epi32((__m512i)a, (__m512i)b);
}
INLINE vi16 v_min_i16(vi16 a, vi16 b) {
    return (vi16)_mm512_min_epi16((__m512i)a, (__m512i)b);
}
INLINE vi16 v_max_i16(vi16 a, vi16 b) {
    return (vi16)_mm512_max_epi16((__m512i)a, (__m512i)b);
}
INLINE vf32 v_rint(vf32 a) {
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEAREST_INT);
}
INLINE vf32 v_floor(vf32 a) {
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_NEG_INF);
}
INLINE vf32 v_ceil(vf32 a) {
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_POS_INF);
}
INLINE vf32 v_trunc(vf32 a) {
    return _mm512_roundscale_ps(a, _MM_FROUND_TO_ZERO);
}
INLINE vi32 v_rint_i32(vf32 a) {
    return (vi32)_mm512_cvtps_epi32(a);
}

/* The table has a digit for each class of value. The two kinds of NaN take the first operand. */
INLINE vf32 v_canonical_nans(vf32 value) {
    return _mm512_fixupimm_ps((vf32)v_splat_i32(0x7FC00000), value, _mm512_set1_epi32(0x11111100),
                              0);
}

INLINE vi32 v_load_i8(const void *p) {
    return (vi32)_mm512_cvtepi8_epi32(_mm_loadu_si128(p));
}
INLINE vi32 v_load_u8(const void *p) {
    return (vi32)_mm512_cvtepu8_epi32(_mm_loadu_si128(p));
}
INLINE vi32 v_load_u16(const void *p) {
    return (vi32)_mm512_cvtepu16_epi32(_mm256_loadu_si256(p));
}
INLINE vf32 v_load_bf16(const void *p) {
    return (vf32)((vu32)v_load_u16(p) << 16);
}
INLINE vf32 v_load_f16(const void *p) {
    return _mm512_cvtph_ps(_mm256_loadu_si256(p));
}

INLINE void v_store_u16(void *p, vi32 a) {
    _mm256_storeu_si256(p, _mm512_cvtepi32_epi16((__m512i)a));
}

INLINE void v_store_f16(void *p, vf32 a) {
    _mm256_storeu_si256(p, _mm512_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
}

/* The pack instructions work within 128-bit quarters, which interleaves their operands. */
INLINE vu8 undo_interleave(__m512i packed) {
    const vi32 order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (vu8)_mm512_permutexvar_epi32((__m512i)order, packed);
}

INLINE __m512i pack_i16(vi32 a, vi32 b) {
    return _mm512_packs_epi32((__m512i)a, (__m512i)b);
}

INLINE vu8 v_pack_i8(const vi32 a[4]) {
    return undo_interleave(_mm512_packs_epi16(pack_i16(a[0], a[1]), pack_i16(a[2], a[3])));
}

INLINE vu8 v_pack_u8(const vi32 a[4]) {
    return undo_interleave(_mm512_packus_epi16(pack_i16(a[0], a[1]), pack_i16(a[2], a[3])));
}

INLINE __m512i lookup16(const void *table, vu8 index) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table)), (__m512i)index);
}

INLINE vu8 v_excess_u8(vu8 a, vu8 b) {
    return (vu8)_mm512_subs_epu8((__m512i)a, (__m512i)b);
}

INLINE vu8 v_lookup16(const uint8_t table[16], vu8 index) {
    return (vu8)lookup16(table, index);
}

INLINE vu8 v_lookup32(const uint8_t table[32], vu8 index) {
    __mmask64 upper_half = _mm512_test_epi8_mask((__m512i)index, _mm512_set1_epi8(16));
    return (vu8)_mm512_mask_blend_epi8(upper_half, lookup16(table, index),
                                       lookup16(table + 16, index));
}
