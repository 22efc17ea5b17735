/* The vector layer on AVX2 and F16C. Included by vector.h, which describes each operation. */
#include <immintrin.h>

INLINE vf32 v_min(vf32 a, vf32 b) {
    return _mm256_min_ps(a, b);
}
INLINE vf32 v_max(vf32 a, vf32 b) {
    return _mm256_max_ps(a, b);
}
#define HAS_FMA true
INLINE vf32 v_fma(vf32 a, vf32 b, vf32 c) {
    return _mm256_fmadd_ps(a, b, c);
}
#define v_fused v_fma
INLINE vf32 v_sqrt(vf32 a) {
    return _mm256_sqrt_ps(a);
}
INLINE bool v_any(vi32 mask) {
    return _mm256_movemask_ps((vf32)mask) != 0;
}
INLINE vi32 v_min_i32(vi32 a, vi32 b) {
    return (vi32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}
INLINE vi32 v_max_i32(vi32 a, vi32 b) {
    return (vi32)_mm256_max_epi32((__m256i)a, (__m256i)b);
}
INLINE vi16 v_min_i16(vi16 a, vi16 b) {
    return (vi16)_mm256_min_epi16((__m256i)a, (__m256i)b);
}
INLINE vi16 v_max_i16(vi16 a, vi16 b) {
    return (vi16)_mm256_max_epi16((__m256i)a, (__m256i)b);
}
INLINE vf32 v_rint(vf32 a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT);
}
INLINE vf32 v_floor(vf32 a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_NEG_INF);
}
INLINE vf32 v_ceil(vf32 a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_POS_INF);
}
INLINE vf32 v_trunc(vf32 a) {
    return _mm256_round_ps(a, _MM_FROUND_TO_ZERO);
}
INLINE vi32 v_rint_i32(vf32 a) {
    return (vi32)_mm256_cvtps_epi32(a);
}

INLINE vi32 v_load_i8(const void *p) {
    return (vi32)_mm256_cvtepi8_epi32(_mm_loadu_si64(p));
}
INLINE vi32 v_load_u8(const void *p) {
    return (vi32)_mm256_cvtepu8_epi32(_mm_loadu_si64(p));
}
INLINE vi32 v_load_u16(const void *p) {
    return (vi32)_mm256_cvtepu16_epi32(_mm_loadu_si128(p));
}
/* Broadcasting is free in a load, so this takes one shuffle and no shift. */
INLINE vf32 v_load_bf16(const void *p) {
    const vi32 upper_halves = {0x01008080, 0x03028080, 0x05048080, 0x07068080,
                               0x09088080, 0x0B0A8080, 0x0D0C8080, 0x0F0E8080};
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128(p));
    return (vf32)_mm256_shuffle_epi8(twice, (__m256i)upper_halves);
}
INLINE vf32 v_load_f16(const void *p) {
    return _mm256_cvtph_ps(_mm_loadu_si128(p));
}

INLINE void v_store_u16(void *p, vi32 a) {
    __m128i low = _mm256_castsi256_si128((__m256i)a);
    _mm_storeu_si128(p, _mm_packus_epi32(low, _mm256_extracti128_si256((__m256i)a, 1)));
}

INLINE void v_store_f16(void *p, vf32 a) {
    _mm_storeu_si128(p, _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
}

/* The pack instructions work within 128-bit halves, which interleaves their operands. */
INLINE vu8 undo_interleave(__m256i packed) {
    return (vu8)_mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

INLINE __m256i pack_i16(vi32 a, vi32 b) {
    return _mm256_packs_epi32((__m256i)a, (__m256i)b);
}

INLINE vu8 v_pack_i8(const vi32 a[4]) {
    return undo_interleave(_mm256_packs_epi16(pack_i16(a[0], a[1]), pack_i16(a[2], a[3])));
}

INLINE vu8 v_pack_u8(const vi32 a[4]) {
    return undo_interleave(_mm256_packus_epi16(pack_i16(a[0], a[1]), pack_i16(a[2], a[3])));
}

INLINE __m256i lookup16(const void *table, vu8 index) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table)), (__m256i)index);
}

INLINE vu8 v_excess_u8(vu8 a, vu8 b) {
    return (vu8)_mm256_subs_epu8((__m256i)a, (__m256i)b);
}

INLINE vu8 v_lookup16(const uint8_t table[16], vu8 index) {
    return (vu8)lookup16(table, index);
}

INLINE vu8 v_lookup32(const uint8_t table[32], vu8 index) {
    __m256i upper_half = _mm256_slli_epi16((__m256i)index, 3);
    return (vu8)_mm256_blendv_epi8(lookup16(table, index), lookup16(table + 16, index), upper_half);
}
