#pragma once
#include <stdbool.h>
#include <stdint.h>

/* What a value is rounded to on its way into or out of the float GEMM. HF32 keeps 10 or 11 bits of
 * the mantissa, and is only for operands; bfloat16 is only for results. */
enum { GEMM_EXACT, GEMM_TO_FLOAT16, GEMM_TO_BFLOAT16, GEMM_TO_HF32_10, GEMM_TO_HF32_11 };

/* How a matrix of float32, float16 or bfloat16 lies in memory. Strides count elements, of any sign.
 * In FRACTAL_NZ the axis of stride 1 is cut into runs of `block_width`, `block_stride` apart. */
typedef struct {
    int64_t row_stride, column_stride, block_width, block_stride;
    int32_t dtype, rounding;
} gemm_layout;

/* Up to this many rows, a weight is read in place. */
enum { GEMM_FEW_ROWS = 4, GEMM_BATCH_RANK = 4 };

/* The operands are left, right, a bias of n elements or none, and the dense y. */
typedef struct {
    int64_t m, k, n;
    int64_t batch[GEMM_BATCH_RANK], left_strides[GEMM_BATCH_RANK], right_strides[GEMM_BATCH_RANK];
    gemm_layout left, right, bias;
    int32_t y_dtype, y_rounding;
    bool in_order;
} mat_mul_params;
