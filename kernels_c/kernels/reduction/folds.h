/* Folding the rows of a matrix into one, column by column and from the top down. That order is
 * the same for any vector width, and every reduction is made of it. */
#ifndef ACLNN_FOLDS_H
#define ACLNN_FOLDS_H

#include "kernels/kernel.h"
#include "params/reduce.h"

/* Rows are taken in spans of this many bytes. The last one overlaps its neighbour; a row that is
 * shorter than a span is read and written as a whole one, so it must lie in a padded buffer. */
enum { SPAN = 128, VECTOR_BYTES = 4 * LANES, SPAN_VECTORS = SPAN / VECTOR_BYTES };

typedef int64_t vi64 __attribute__((vector_size(VECTOR_BYTES)));

/* `pitch` and `bytes` count bytes: from row to row, and of a row. */
typedef struct {
    const char *data;
    int64_t pitch, rows, bytes;
} matrix;

typedef void (*fold_fn)(const matrix *x, char *y);

INLINE int64_t span_start(int64_t at, int64_t bytes) {
    return max_i64(0, min_i64(at, bytes - SPAN));
}

/* Only rows that lie end to end need it: the others make several streams. */
INLINE void prefetch_span(const char *span, int64_t pitch) {
    if (pitch < 2 * SPAN)
        UNROLL for (int at = 0; at < SPAN; at += 64) prefetch_stream(span, at);
}

#define EACH_IN_SPAN(k) UNROLL for (int k = 0; k < SPAN_VECTORS; k++)

/* `enter` and `leave` turn a into a `vector` and back; `combine` joins the vectors a and b. */
#define FOLD(name, vector, enter, combine, leave)                                                  \
    INLINE vector name##_load(const char *source) {                                                \
        const vf32 a = v_load(source);                                                             \
        return (vector)(enter);                                                                    \
    }                                                                                              \
    static void name(const matrix *given, char *y) {                                               \
        const matrix x = *given;                                                                   \
        for (int64_t next = 0; next < x.bytes; next += SPAN) {                                     \
            const int64_t at = span_start(next, x.bytes);                                          \
            const char *row = x.data + at;                                                         \
            prefetch_span(row, x.pitch);                                                           \
            vector totals[SPAN_VECTORS];                                                           \
            EACH_IN_SPAN(k) totals[k] = name##_load(row + k * VECTOR_BYTES);                       \
            for (int64_t r = 1; r < x.rows; r++) {                                                 \
                row += x.pitch;                                                                    \
                prefetch_span(row, x.pitch);                                                       \
                EACH_IN_SPAN(k) {                                                                  \
                    const vector a = totals[k], b = name##_load(row + k * VECTOR_BYTES);           \
                    totals[k] = combine;                                                           \
                }                                                                                  \
            }                                                                                      \
            EACH_IN_SPAN(k) {                                                                      \
                const vector a = totals[k];                                                        \
                v_store(y + at + k * VECTOR_BYTES, (vf32)(leave));                                 \
            }                                                                                      \
        }                                                                                          \
    }

/* Extrema of floats are found among keys, where NaN beats everything and +0 is above -0. A `flip`
 * of -1 turns their order around. */
INLINE vi32 float_key(vf32 value, int flip) {
    return v_select_i32(value == value, flip_negatives((vi32)value) ^ flip, v_splat_i32(INT32_MAX));
}

/* Without a comparison of 64-bit lanes, which some instruction sets lack: all ones if a < b. */
INLINE vi64 is_less(vi64 a, vi64 b) {
    const vi64 difference = (vi64)((vu64)a - (vu64)b);
    return (difference ^ ((a ^ b) & (difference ^ a))) >> 63;
}

INLINE vi64 larger_longs(vi64 a, vi64 b) {
    return a ^ ((a ^ b) & is_less(a, b));
}

INLINE vi64 flip_negative_longs(vi64 bits) {
    return bits ^ (bits >> 63 & INT64_MAX);
}

INLINE vi64 double_key(vf32 bits, int flip) {
    const vi64 is_nan = (vi64)((vf64)bits != (vf64)bits);
    return ((flip_negative_longs((vi64)bits) ^ flip) & ~is_nan) | (is_nan & INT64_MAX);
}

FOLD(add_f32, vf32, a, a + b, a)
FOLD(add_f64, vf64, a, a + b, a)
FOLD(add_i32, vu32, a, a + b, a)
FOLD(add_i64, vu64, a, a + b, a)
FOLD(multiply_f32, vf32, a, (a * b), a)
FOLD(multiply_f64, vf64, a, (a * b), a)
FOLD(multiply_i32, vu32, a, (a * b), a)
FOLD(multiply_i64, vu64, a, (a * b), a)
FOLD(max_f32, vi32, float_key(a, 0), v_max_i32(a, b), flip_negatives(a))
FOLD(min_f32, vi32, float_key(a, -1), v_max_i32(a, b), flip_negatives(~a))
FOLD(max_f64, vi64, double_key(a, 0), larger_longs(a, b), flip_negative_longs(a))
FOLD(min_f64, vi64, double_key(a, -1), larger_longs(a, b), flip_negative_longs(~a))
FOLD(max_ints, vi32, a, v_max_i32(a, b), a)
FOLD(min_ints, vi32, a, v_min_i32(a, b), a)
FOLD(max_longs, vi64, a, larger_longs(a, b), a)
FOLD(min_longs, vi64, ~(vi64)a, larger_longs(a, b), ~a)

/* Each product is a statement of its own, and volatile, or gcc fuses it despite the flags. */
static void multiply_c128(const matrix *x, char *y) {
    for (int64_t at = 0; at < x->bytes; at += 16) {
        double a[2], b[2];
        memcpy(a, x->data + at, sizeof a);
        for (int64_t r = 1; r < x->rows; r++) {
            memcpy(b, x->data + r * x->pitch + at, sizeof b);
            const volatile double products[] = {a[0] * b[0], a[1] * b[1], a[0] * b[1], a[1] * b[0]};
            a[0] = products[0] - products[1];
            a[1] = products[2] + products[3];
        }
        memcpy(y + at, a, sizeof a);
    }
}

static const fold_fn FOLDS[][4] = {
    [DT_FLOAT] = {add_f32, multiply_f32, max_f32, min_f32},
    [DT_DOUBLE] = {add_f64, multiply_f64, max_f64, min_f64},
    [DT_INT32] = {add_i32, multiply_i32, max_ints, min_ints},
    [DT_INT64] = {add_i64, multiply_i64, max_longs, min_longs},
    [DT_COMPLEX128] = {add_f64, multiply_c128, NULL, NULL},
};

/* The element that a fold ignores. */
INLINE const void *identity_of(int fold, int type) {
    static const float floats[] = {0, 1, -__builtin_inff(), __builtin_inff()};
    static const double pairs[][2] = {{0}, {1}, {-__builtin_inf()}, {__builtin_inf()}};
    static const int32_t ints[] = {0, 1, INT32_MIN, INT32_MAX};
    static const int64_t wide_ints[] = {0, 1, INT64_MIN, INT64_MAX};
    switch (type) {
    case DT_FLOAT:
        return &floats[fold];
    case DT_INT32:
        return &ints[fold];
    case DT_INT64:
        return &wide_ints[fold];
    default:
        return pairs[fold];
    }
}

#endif
