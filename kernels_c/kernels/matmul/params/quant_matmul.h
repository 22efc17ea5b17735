#pragma once
#include <stdint.h>

enum { QUANT_MATMUL_BATCH_RANK = 4 };

/* How a sum meets its column's scale s and its row's scale p. t19 keeps a float's top 19 bits. */
enum {
    SCALE_COLUMN_FIRST = 0, /* (sum * s) * p */
    SCALE_ROW_FIRST = 1,    /* (sum * p) * s */
    SCALE_MERGED = 2        /* sum * t19(s * p), for one s and at most one p */
};

/* The operands are x1 (m, k), x2, scale, bias, row_scale and y (m, n); scale, bias and row_scale
 * may be NULL. Row i takes row_scale[i % row_scale_count]; scale_count is 1 or n. */
typedef struct {
    int64_t m, k, n, scale_count, row_scale_count;
    int64_t batch[QUANT_MATMUL_BATCH_RANK];
    /* For each input, in elements; 0 where it is broadcast. y is dense. */
    int64_t batch_strides[5][QUANT_MATMUL_BATCH_RANK];
    int32_t x1_dtype, x2_dtype, scale_dtype, bias_dtype, y_dtype;
    int32_t x2_transposed, x2_nz, scale_order;
    /* Whether a 16-bit y stops at its largest finite value, and takes NaN as 0. */
    int32_t saturate;
} quant_matmul_params;
