#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The numbers of PyPTO's CastMode. */
enum { CAST_RINT = 1, CAST_ROUND, CAST_FLOOR, CAST_CEIL, CAST_TRUNC, CAST_ODD };

enum { TILE_MAX_RANK = 4 };

/* Dense matrices under two batch axes, whose strides count matrices. */
typedef struct {
    int64_t m, k, n, batch[2], a_strides[2], b_strides[2];
    int32_t dtype, y_dtype;
    bool a_transposed, b_transposed;
} tile_matmul_params;
