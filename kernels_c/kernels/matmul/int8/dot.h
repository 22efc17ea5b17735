/* The dot step: the only arithmetic of the GEMM that differs between CPUs.
 *
 * Operands arrive as quads: four bytes that follow each other along k, in one 32-bit lane. A method
 * expands a vector of quads into parts, and a step adds products of parts to a vector of sums.
 * Integer sums wrap, so they are exact in any order. Pass a constant method and the rest folds. */
#ifndef ACLNN_GEMM_DOT_H
#define ACLNN_GEMM_DOT_H

#include "vector/block.h"

typedef enum {
    /* One instruction for a quad: AVX-512 VNNI's vpdpbusd, or Arm's sdot. */
    DOT_QUADS,
    /* Whole tiles of quads at once: see tiles.h. */
    DOT_TILES,
    /* x86's vpmaddubsw adds two products of an unsigned and a signed byte, and saturates at 16
     * bits. That cannot happen if the unsigned bytes are at most 128, so x1 gives its magnitudes,
     * and the weights take its signs: they are flipped to ~w, which unlike -w always fits. */
    DOT_FLIP,
    /* The same without the cost of flipping. The vpmaddwd that widens a pair's sum applies the
     * first byte's sign, which leaves four ways to flip a quad: all are packed, and x1 picks one.
     */
    DOT_PICK,
    /* Widened to int16, for CPUs with none of those instructions. */
    DOT_PAIRS,
} dot_method;

enum { MAX_PARTS = 4 };

typedef int16_t vi16 __attribute__((vector_size(BLOCK)));
typedef uint16_t vu16 __attribute__((vector_size(BLOCK)));

INLINE vi32 wrapping_add(vi32 a, vi32 b) {
    return (vi32)((vu32)a + (vu32)b);
}

#if defined(ACLNN_ISA_avx512) || defined(ACLNN_ISA_avx2)
#if defined(ACLNN_ISA_avx512)
#define X86(name) _mm512_##name
typedef __m512i x86_vector;
#else
#define X86(name) _mm256_##name
typedef __m256i x86_vector;
#endif

#define FEW_ROWS_DOT DOT_FLIP
#define MANY_ROWS_DOT DOT_PICK

INLINE vi32 magnitudes_of(vi32 bytes) {
    return (vi32)X86(abs_epi8)((x86_vector)bytes);
}

/* Each lane's two sums of two byte products, times their int16 factors, added. */
INLINE vi32 multiply_bytes(vi32 magnitudes, vi32 weights, vi32 factors) {
    x86_vector pairs = X86(maddubs_epi16)((x86_vector)magnitudes, (x86_vector)weights);
    return (vi32)X86(madd_epi16)(pairs, (x86_vector)factors);
}
#else
#define FEW_ROWS_DOT DOT_PAIRS
#define MANY_ROWS_DOT DOT_PAIRS
#endif

#if defined(ACLNN_ISA_avx512)
#define QUAD_DOT_TARGET __attribute__((target("avx512vnni")))
/* vpdpbusd takes one operand as unsigned, so weights are raised by 128. */
#define QUAD_WEIGHT_BIAS 0x80

static bool has_quad_dot(void) {
    return __builtin_cpu_supports("avx512vnni");
}
static inline QUAD_DOT_TARGET vi32 add_quads(vi32 sums, vi32 a, vi32 b) {
    return (vi32)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)b, (__m512i)a);
}
#else
#define QUAD_WEIGHT_BIAS 0
#endif

#if defined(ACLNN_ISA_neon)
#include <sys/auxv.h>

#ifdef __clang__
#define QUAD_DOT_TARGET __attribute__((target("dotprod")))
#else
#define QUAD_DOT_TARGET __attribute__((target("arch=armv8.2-a+dotprod")))
#endif

static bool has_quad_dot(void) {
    return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
}
static inline QUAD_DOT_TARGET vi32 add_quads(vi32 sums, vi32 a, vi32 b) {
    /* Not vdotq_s32, which clang before 16 hides unless the whole file may use it. */
    __asm__("sdot %0.4s, %1.16b, %2.16b" : "+w"(sums) : "w"(a), "w"(b));
    return sums;
}
#endif

/* The product of two widened bytes fits in int16. */
INLINE vi32 add_pairs(vi32 sums, vi32 a, vi32 b) {
    vi16 products = (vi16)a * (vi16)b;
#if defined(ACLNN_ISA_neon)
    return vpadalq_s16(sums, products);
#else
    return wrapping_add(sums, ((vi32)((vu32)products << 16) >> 16) + ((vi32)products >> 16));
#endif
}

INLINE int row_parts(dot_method method) {
    return method <= DOT_TILES ? 1 : method == DOT_PICK ? 3 : 2;
}

INLINE int weight_parts(dot_method method) {
    return method <= DOT_TILES || method == DOT_FLIP ? 1 : method == DOT_PAIRS ? 2 : 4;
}

INLINE void expand_weights(dot_method method, vi32 quads, vi32 parts[]) {
    switch (method) {
    case DOT_PAIRS:
        parts[0] = (vi32)((vi16)((vu16)quads << 8) >> 8);
        parts[1] = (vi32)((vi16)quads >> 8);
        break;
    case DOT_PICK:
        EACH_VECTOR (way)
            parts[way] =
                (vi32)((vu32)quads ^ ((way & 1 ? 0xFF00 : 0) | (way & 2 ? 0xFF000000 : 0)));
        break;
    default:
        parts[0] = (vi32)((vu8)quads ^ (uint8_t)(method == DOT_QUADS ? QUAD_WEIGHT_BIAS : 0));
    }
}

/* Also returns the excess: what steps on these quads add beyond the true products. It does not
 * depend on the weights, so it is what they add for weights of zero. */
INLINE vi32 expand_row(dot_method method, vi32 quads, vi32 parts[]) {
    switch (method) {
#ifdef QUAD_DOT_TARGET
    case DOT_QUADS:
        parts[0] = quads;
        return QUAD_WEIGHT_BIAS ? add_quads((vi32){0}, quads, (vi32)((vu8){0} + QUAD_WEIGHT_BIAS))
                                : (vi32){0};
#endif
#ifdef X86
    case DOT_FLIP:
        parts[0] = magnitudes_of(quads);
        parts[1] = (vi32)((vi8)quads < 0);
        return multiply_bytes(parts[0], parts[1], v_splat_i32(0x10001));
    case DOT_PICK: {
        vi16 first = (vi16)((vu16)quads << 8);
        vi32 flips = (vi32)((first ^ (vi16)quads) >> 15);
        parts[0] = magnitudes_of(quads);
        parts[1] = (vi32)(first >> 15 | 1);
        /* Where the picked way lies among a vector's parts, in bytes. */
        parts[2] = (flips & BLOCK) | (flips >> 16 & 2 * BLOCK);
        return multiply_bytes(parts[0], (vi32)((vu16)flips << 8), parts[1]);
    }
#endif
    default:
        expand_weights(method, quads, parts);
        return (vi32){0};
    }
}

/* Adds one vector of quads of x1 times one of weights, both in parts. */
INLINE vi32 dot_step(dot_method method, vi32 sums, const vi32 row[], const vi32 *weights) {
    switch (method) {
#ifdef QUAD_DOT_TARGET
    case DOT_QUADS:
        return add_quads(sums, row[0], weights[0]);
#endif
#ifdef X86
    case DOT_FLIP:
        return wrapping_add(sums,
                            multiply_bytes(row[0], weights[0] ^ row[1], v_splat_i32(0x10001)));
    case DOT_PICK:
        sums = wrapping_add(sums, multiply_bytes(row[0], *weights, row[1]));
        /* Keeps GCC from regrouping the additions of an unrolled loop, which spills them. */
        __asm__("" : "+v"(sums));
        return sums;
#endif
    default:
        return add_pairs(add_pairs(sums, row[0], weights[0]), row[1], weights[1]);
    }
}

/* A step with one packed quad of x1, whose parts lie `pitch` apart, in every lane. */
INLINE vi32 broadcast_step(dot_method method, vi32 sums, const int32_t *quad, int64_t pitch,
                           const vi32 *weights) {
    vi32 row[MAX_PARTS];
    UNROLL for (int part = 0; part < row_parts(method); part++) {
        row[part] = v_splat_i32(quad[part * pitch]);
    }
    if (method == DOT_PICK)
        weights = (const vi32 *)((const char *)weights + (uint32_t)quad[2 * pitch]);
    return dot_step(method, sums, row, weights);
}

#endif
