/* The GEMMs' shuffles. They see a vector as 16-byte pieces, since x86 moves bytes cheaply only
 * within a piece. */
#ifndef ACLNN_GEMM_SHUFFLE_H
#define ACLNN_GEMM_SHUFFLE_H

#include "vector/block.h"

enum { PIECE = 16, PIECES = BLOCK / PIECE };

/*   zip            in each piece, alternates a's and b's elements of 1 or 4 bytes, from their
 *                  lower or their upper halves
 *   load_pieces    a vector whose pieces lie `pitch` bytes apart
 *   load_halves    a vector whose runs of 32 bytes lie `pitch` bytes apart */
#if defined(ACLNN_ISA_avx512)

INLINE vi32 zip(int size, vi32 a, vi32 b, bool upper) {
    __m512i x = (__m512i)a, y = (__m512i)b;
    if (size == 1)
        return (vi32)(upper ? _mm512_unpackhi_epi8(x, y) : _mm512_unpacklo_epi8(x, y));
    return (vi32)(upper ? _mm512_unpackhi_epi32(x, y) : _mm512_unpacklo_epi32(x, y));
}

INLINE vi32 load_pieces(const char *p, int64_t pitch) {
    __m512i v = _mm512_castsi128_si512(_mm_loadu_si128((const void *)p));
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(p + pitch)), 1);
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(p + 2 * pitch)), 2);
    return (vi32)_mm512_inserti32x4(v, _mm_loadu_si128((const void *)(p + 3 * pitch)), 3);
}

INLINE vi32 load_halves(const char *p, int64_t pitch) {
    if (__builtin_constant_p(pitch) && pitch == 32) {
        vi32 whole = (vi32)v_load(p);
        /* Or GCC loads it again for each use, which is dear if it straddles two lines. */
        __asm__("" : "+v"(whole));
        return whole;
    }
    __m512i low = _mm512_castsi256_si512(_mm256_loadu_si256((const void *)p));
    return (vi32)_mm512_inserti64x4(low, _mm256_loadu_si256((const void *)(p + pitch)), 1);
}

#else

INLINE vi32 zip(int size, vi32 a, vi32 b, bool upper) {
#if defined(ACLNN_ISA_avx2)
    __m256i x = (__m256i)a, y = (__m256i)b;
    if (size == 1)
        return (vi32)(upper ? _mm256_unpackhi_epi8(x, y) : _mm256_unpacklo_epi8(x, y));
    return (vi32)(upper ? _mm256_unpackhi_epi32(x, y) : _mm256_unpacklo_epi32(x, y));
#else
    if (size == 4)
        return (vi32){a[2 * upper], b[2 * upper], a[2 * upper + 1], b[2 * upper + 1]};
    vu8 zipped;
    UNROLL for (int i = 0; i < PIECE; i++) zipped[i] = ((vu8)(i % 2 ? b : a))[upper * 8 + i / 2];
    return (vi32)zipped;
#endif
}

INLINE vi32 load_halves(const char *p, int64_t pitch) {
    (void)pitch;
#if defined(ACLNN_ISA_avx2)
    /* Of a plain load, GCC makes two and a round trip through the stack. */
    return (vi32)_mm256_lddqu_si256((const void *)p);
#else
    return (vi32)v_load(p);
#endif
}

INLINE vi32 load_pieces(const char *p, int64_t pitch) {
#if defined(ACLNN_ISA_avx2)
    return (vi32)_mm256_set_m128i(_mm_loadu_si128((const void *)(p + pitch)),
                                  _mm_loadu_si128((const void *)p));
#else
    return load_halves(p, pitch);
#endif
}

#endif

/* In each piece, deals the elements of four vectors in turn: v[0][0], v[1][0], v[2][0], ... */
INLINE void interleave(int size, vi32 v[4]) {
    UNROLL for (int round = 0; round < 2; round++) {
        vi32 zipped[4];
        EACH_VECTOR (j)
            zipped[j] = zip(size, v[j / 2], v[j / 2 + 2], j % 2);
        EACH_VECTOR (j)
            v[j] = zipped[j];
    }
}

/* Interleaving leaves a panel's columns out of order: piece i of vector j holds the four columns
 * from 16 * i + 4 * j. Sums keep that order; this gives vector j of a panel in the natural one. */
INLINE vi32 load_in_column_order(const char *panel, int j) {
    int first = j * PIECES;
    return load_pieces(panel + first % 4 * BLOCK + first / 4 * PIECE, BLOCK);
}

#endif
