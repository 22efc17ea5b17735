#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The numbers of PyPTO's CastMode. */
enum { CAST_RINT = 1, CAST_ROUND, CAST_FLOOR, CAST_CEIL, CAST_TRUNC, CAST_ODD };

typedef struct {
    int64_t count;
    int32_t x_dtype, y_dtype, mode;
    bool saturate;
} tile_cast_params;

enum { TILE_MAX_RANK = 4 };
enum { TILE_MUL, TILE_SUB, TILE_DIV, TILE_MAX, TILE_ABS };

/* Strides count elements, and are 0 along an axis that is broadcast. An absent operand is the
 * scalar, which is a whole number if the dtype is an integer. */
typedef struct {
    int64_t shape[TILE_MAX_RANK], strides[2][TILE_MAX_RANK];
    int32_t operation, dtype;
    double scalar;
    bool scalar_has_dtype; /* else it is a float32 */
} tile_elementwise_params;

/* A dense tensor seen as [outer, length, inner], reduced along the middle axis. */
typedef struct {
    int64_t outer, length, inner;
    int32_t dtype;
    bool minimum;
} tile_reduce_params;

/* Dense matrices under two batch axes, whose strides count matrices. */
typedef struct {
    int64_t m, k, n, batch[2], a_strides[2], b_strides[2];
    int32_t dtype, y_dtype;
    bool a_transposed, b_transposed;
} tile_matmul_params;
