#pragma once
#include <stdint.h>

/* Whose formulas turn a range of values into a scale. */
enum { ARITHMETIC_950, ARITHMETIC_A2, ARITHMETIC_310P, ARITHMETIC_TILE, ARITHMETIC_ATB };

/* The operands are x, smoothing factors and group ends (either may be NULL), y, scale, offset. */
typedef struct {
    int64_t count, row_length;
    /* How many rows each scale covers; per channel, how many each row of scales covers. */
    int64_t rows_per_scale;
    /* The factors are one row for all, a row for each group, or (with no group ends) x's shape. */
    int64_t smooth_rows;
    int32_t x_dtype, smooth_dtype, y_dtype;
    int32_t arithmetic, symmetric, has_offset;
    /* The largest code's value, and the distance from the lowest to it. */
    float top, width;
} dynamic_quant_params;
