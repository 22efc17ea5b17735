/* Row-wise kernels see floats as STRANDS interleaved sequences, whatever the vector width. That
 * fixes the order of every sum. */
#pragma once
#include "kernels/kernel.h"

enum { STRANDS = 32, SUMMED_TOGETHER = 32 * STRANDS };

/* A number for each strand. */
typedef struct {
    vf32 v[STRANDS / LANES];
} strands;

#define EACH_STRAND_VECTOR(k) UNROLL for (int k = 0; k < STRANDS / LANES; k++)

/* Adds `term`, an expression of the float's index `at` and the vector's `k`, to the strands `total`
 * for `count` floats. Partial sums keep the error of a long line small. */
#define ADD_UP(total, count, term)                                                                 \
    for (int64_t from = 0; from < (count); from += SUMMED_TOGETHER) {                              \
        strands partial = strands_of(0.0f);                                                        \
        for (int64_t i = from; i < min_i64(count, from + SUMMED_TOGETHER); i += STRANDS)           \
            EACH_STRAND_VECTOR (k) {                                                               \
                const int64_t at = i + k * LANES;                                                  \
                partial.v[k] += (term);                                                            \
            }                                                                                      \
        EACH_STRAND_VECTOR (k)                                                                     \
            (total).v[k] += partial.v[k];                                                          \
    }

/* Runs the statement after it with each `at` and `k`, as above. */
#define EACH_POSITION(count)                                                                       \
    for (int64_t i = 0; i < (count); i += STRANDS)                                                 \
    UNROLL for (int64_t k = 0, at = i; k < STRANDS / LANES; k++, at += LANES)

INLINE strands strands_of(float value) {
    strands all;
    EACH_STRAND_VECTOR (k)
        all.v[k] = v_splat(value);
    return all;
}

/* Floats in a tensor may be misaligned, so they are addressed as bytes. */
INLINE vf32 floats_at(const void *floats, int64_t at) {
    return v_load((const char *)floats + 4 * at);
}

INLINE void put_floats(void *floats, int64_t at, vf32 values) {
    v_store((char *)floats + 4 * at, values);
}

INLINE void put_results(void *floats, int64_t at, vf32 values) {
    put_floats(floats, at, v_canonical_nans(values));
}

typedef enum { FOLD_SUM, FOLD_MAX } strand_fold;

/* Combines the upper half of the strands with the lower, until one is left. */
INLINE float fold_strands(strand_fold how, strands all) {
    UNROLL for (int half = STRANDS / LANES / 2; half; half /= 2) {
        UNROLL for (int k = 0; k < half; k++) {
            const vf32 a = all.v[k], b = all.v[k + half];
            all.v[k] = how == FOLD_SUM ? a + b : v_max(a, b);
        }
    }
    vf32 rest = all.v[0];
    UNROLL for (int half = LANES / 2; half; half /= 2) {
        vf32 other;
        UNROLL for (int i = 0; i < LANES; i++) other[i] = rest[i ^ half];
        rest = how == FOLD_SUM ? rest + other : v_max(rest, other);
    }
    return rest[0];
}
