#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "gemm.h"

/* How a sum meets its column's scale s, its row's scale p and a float bias b. t19 keeps a float's
 * top 19 bits. */
enum {
    SCALE_COLUMN_FIRST, /* (sum * s) * p + b */
    SCALE_ROW_FIRST,    /* (sum * p) * s + b */
    SCALE_MERGED,       /* sum * t19(s * p), for one s and at most one p */
    SCALE_AFTER_BIAS,   /* ((sum + b) * s) * p */
    SCALE_AS_FLOAT16,   /* sum * float16(s) + b */
};

/* An absent scale is 1. Row i takes row_scale[i % row_scale_count]; scale_count is 1 or n. */
typedef struct {
    int64_t scale_count, row_scale_count;
    int32_t scale_dtype, bias_dtype, y_dtype, scale_order;
    /* Whether a 16-bit y stops at its largest finite value, and takes NaN as 0. */
    bool saturate;
} quant_epilogue;

/* The operands of both quantized matmuls start so. SCALE, BIAS and ROW_SCALE may be NULL. */
enum { QUANT_X1, QUANT_X2, QUANT_SCALE, QUANT_BIAS, QUANT_ROW_SCALE, QUANT_INPUTS };

/* For INT8 operands: x1 is a dense (m, k), and the dense y follows the inputs. */
typedef struct {
    int64_t m, k, n, batch[GEMM_BATCH_RANK];
    /* In bytes; 0 where an input is broadcast. */
    int64_t batch_strides[QUANT_INPUTS][GEMM_BATCH_RANK];
    quant_epilogue epilogue;
    bool x2_transposed, x2_nz;
} quant_matmul_params;

/* One number for each 2^line_shift lines and each group along k. Those of group g start at
 * g / 2 * pair_stride + g % 2 * group_stride, since MX scales lie in pairs. */
typedef struct {
    int64_t line_stride, pair_stride, group_stride;
    int32_t dtype, line_shift;
} group_layout;

/* An operand as (lines, k), a line being a row of x1 or a column of x2. One of the two strides is
 * 1. An element is worth (code + offset) * scale, rounded as `codes` says. */
typedef struct {
    gemm_layout codes;
    group_layout scales, offsets;
    int64_t group;   /* a multiple of 32 */
    bool rounds_sum; /* code + offset, too */
    bool to_e4m3;    /* the rounded element, once more */
} coded_layout;

/* How the sum y comes from the dot product d of each group, with scales s1 and s2 and offset o.
 * From SUM_BLOCKS on, d is that of the bare codes. */
enum {
    SUM_FLOATS,     /* the elements' products, in any order */
    SUM_IN_ORDER,   /* the same in the order of k; each product must be exact */
    SUM_INTEGERS,   /* exactly, as int32 */
    SUM_BLOCKS,     /* y + d * (s1 * s2) */
    SUM_ASYMMETRIC, /* y + (d - sum(x1) * o) * s2 */
    SUM_NIBBLES,    /* float16(y + float16(d * s2)), for each half of x1's bytes */
};

enum { CODED_X1_SCALES = QUANT_INPUTS, CODED_X2_SCALES, CODED_X2_OFFSETS, CODED_INPUTS };

/* For any other operands. The dense y follows the inputs. */
typedef struct {
    int64_t m, k, n, batch[GEMM_BATCH_RANK];
    int64_t batch_strides[CODED_INPUTS][GEMM_BATCH_RANK];
    quant_epilogue epilogue;
    coded_layout x1, x2;
    int32_t summation;
} coded_matmul_params;
