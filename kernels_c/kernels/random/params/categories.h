#pragma once
#include <stdint.h>

enum { CATEGORY_DRAW_BITS = 53 };

/* Dense operands: weights [rows, categories]; INT64 draws of CATEGORY_DRAW_BITS, [rows, samples];
 * the INT64 result, of the same shape; and scratch for a row of doubles. */
typedef struct {
    int64_t rows, categories, samples;
    int32_t dtype;
} categories_params;
