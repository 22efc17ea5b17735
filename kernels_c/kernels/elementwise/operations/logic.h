/* Comparisons, logic and bits. */
#include "shared.h"

#define COMPARISON(name, ...)                                                                      \
    VECTORS(name, F32, BOOL, __VA_ARGS__)                                                          \
    VECTORS(name, I32, BOOL, __VA_ARGS__)                                                          \
    SCALARS(name, F64, BOOL, __VA_ARGS__)                                                          \
    SCALARS(name, I64, BOOL, __VA_ARGS__)                                                          \
    SCALARS(name, U64, BOOL, __VA_ARGS__)

COMPARISON(less, a < b)
COMPARISON(less_equal, a <= b)
COMPARISON(greater, a > b)
COMPARISON(greater_equal, a >= b)
COMPARISON(equal, a == b)
COMPARISON(not_equal, a != b)
SCALARS(equal, C128, BOOL, a == b)
SCALARS(not_equal, C128, BOOL, a != b)

INLINE vi32 is_close(vf32 a, vf32 b, vf32 rtol, vf32 atol, vf32 equal_nan) {
    vi32 near = (v_abs(b) < INFINITY) & (v_abs(a - b) <= atol + rtol * v_abs(b));
    return (a == b) | near | ((a != a) & (b != b) & (equal_nan != 0));
}

VECTORS(is_close, F32, BOOL, is_close(a, b, c, d, e))
VECTORS(is_finite, F32, BOOL, v_abs(a) < INFINITY)
SCALARS(is_finite, F64, BOOL, isfinite(a))
VECTORS(is_inf, F32, BOOL, v_abs(a) == INFINITY)
VECTORS(is_pos_inf, F32, BOOL, a == INFINITY)
VECTORS(is_neg_inf, F32, BOOL, a == -INFINITY)
VECTORS(logical_not, I32, BOOL, a == 0)

#define BITWISE(name, ...)                                                                         \
    VECTORS(name, I32, I32, __VA_ARGS__)                                                           \
    SCALARS(name, I64, I64, __VA_ARGS__)                                                           \
    SCALARS(name, U64, U64, __VA_ARGS__)

BITWISE(bitwise_and, (a & b))
BITWISE(bitwise_or, a | b)
BITWISE(bitwise_xor, a ^ b)
BITWISE(invert, ~a)

/* Any byte but 0 is true. */
ON_BITS(logical_not, BOOL, vu8, (a == 0) & 1)
ON_BITS(bitwise_and, BOOL, vu8, (a != 0) & (b != 0) & 1)
ON_BITS(bitwise_or, BOOL, vu8, ((a | b) != 0) & 1)
ON_BITS(bitwise_xor, BOOL, vu8, ((a != 0) ^ (b != 0)) & 1)

/* A narrower dtype keeps only the low bits, so a count past its own width gives 0 too. */
INTEGERS(left_shift, (uint64_t)b < 64 ? (uint64_t)a << b : 0)
/* c is the highest count that the dtype has. The mask only makes a block's padding harmless. */
INTEGERS(right_shift, a >> ((b > c ? c : b > 0 ? b : 0) & (8 * sizeof a - 1)))
