/* What a pass of a reduction does before and after its fold. */
#ifndef ACLNN_TERMS_H
#define ACLNN_TERMS_H

#include "folds.h"
#include "vector/math.h"

/* For each column of a matrix: its line's center, and its step in the first row. Rows are
 * `row_steps` apart. */
typedef struct {
    const char *centers, *steps;
    int64_t first, row_steps;
} columns;

/* Writes `expression` of a, a vector of x in row r and at byte `at`, into the dense y. */
#define EACH_TERM(expression)                                                                      \
    for (int64_t next = 0; next < x.bytes; next += SPAN)                                           \
        for (int64_t r = 0, start = span_start(next, x.bytes); r < x.rows; r++)                    \
            EACH_IN_SPAN(k) {                                                                      \
                const int64_t at = start + k * VECTOR_BYTES;                                       \
                const vf32 a = v_load(x.data + r * x.pitch + at);                                  \
                v_store(y + r * x.bytes + at, (vf32)(expression));                                 \
            }

INLINE vf32 square(vf32 value) {
    return value * value;
}

/* A line that has a NaN has it as its center, so any NaN is a match. */
INLINE vi32 narrow_position(int type, vf32 a, columns c, int64_t r, int64_t at) {
    const vf32 center = v_load(c.centers + at);
    const vi32 differs = type == DT_FLOAT ? (a != center) & (a == a) : (vi32)a != (vi32)center;
    const vu32 step = (vu32)v_load(c.steps + at) + (uint32_t)(c.first + r * c.row_steps);
    return (vi32)(step | (vu32)differs >> 1);
}

INLINE vu64 wide_position(int type, vf32 a, columns c, int64_t r, int64_t at) {
    const vf64 value = (vf64)a, center = (vf64)v_load(c.centers + at);
    const vi64 differs = type == DT_DOUBLE ? (vi64)(value != center) & (vi64)(value == value)
                                           : (vi64)((vi64)value != (vi64)center);
    const vu64 step = (vu64)v_load(c.steps + at);
    return (step + (uint64_t)(c.first + r * c.row_steps)) | (vu64)differs >> 1;
}

OUTLINE vf32 raise_to(vf32 base, float power) {
    return v_pow(base, v_splat(power));
}

/* x holds elements of `type`. */
static matrix terms_of(const reduce_pass *pass, int type, matrix x, columns c, char *y) {
    const float power = pass->power;
    if (pass->term == TERM_DEVIATION) {
        EACH_TERM(square(a - v_load(c.centers + at)))
    } else if (pass->term == TERM_POSITION && type == DT_FLOAT) {
        EACH_TERM(narrow_position(DT_FLOAT, a, c, r, at))
    } else if (pass->term == TERM_POSITION && type == DT_INT32) {
        EACH_TERM(narrow_position(DT_INT32, a, c, r, at))
    } else if (pass->term == TERM_POSITION) {
        EACH_TERM(wide_position(type, a, c, r, at))
    } else if (power == 0) {
        EACH_TERM((a != 0.0f) & (vi32)v_splat(1))
    } else if (power == 1) {
        EACH_TERM(v_abs(a))
    } else if (power == 2) {
        EACH_TERM(square(a))
    } else {
        EACH_TERM(raise_to(v_abs(a), power))
    }
    return (matrix){y, x.bytes, x.rows, x.bytes};
}

/* Turns the totals of `count` lines, in a padded buffer, into results. */
static void finish(const reduce_pass *pass, void *totals, int64_t count) {
    const double divisor = pass->divisor;
    const float root = pass->root;
    if (pass->type == DT_FLOAT) {
        for (float *next = totals; next < (float *)totals + count; next += LANES) {
            vf32 value = v_load(next);
            if (divisor != 1)
                value /= (float)divisor;
            if (root != 1)
                value = root == 2 ? v_sqrt(value) : raise_to(value, 1 / root);
            v_store(next, v_canonical_nans(value));
        }
    } else if (pass->type == DT_DOUBLE || pass->type == DT_COMPLEX128) {
        double *values = totals;
        for (int64_t i = 0; i < bytes_of(pass->type, count) / 8; i++)
            values[i] = canonical_double(divisor == 1 ? values[i] : values[i] / divisor);
    } else if (pass->type == DT_INT64 && divisor != 1) {
        for (int64_t i = 0; i < count; i++)
            ((int64_t *)totals)[i] /= (int64_t)divisor;
    }
}

#endif
