/* Signs, sums and products. Integers are computed unsigned, so that they wrap. */
#include "shared.h"

VECTORS(abs, F32, F32, v_abs(a))
VECTORS(abs, I32, I32, v_select_i32(a < 0, (vi32)(-(vu32)a), a))
SCALARS(abs, F64, F64, fabs(a))
SCALARS(abs, I64, I64, a < 0 ? -(uint64_t)a : (uint64_t)a)
SCALARS(abs, C128, F64, cabs(a))

INLINE vi16 negated_halves(vi16 bits, int16_t infinity, int16_t nan) {
    const vi16 is_nan = (bits & INT16_MAX) > infinity;
    return ((bits ^ INT16_MIN) & ~is_nan) | (is_nan & nan);
}

FLOATS(neg, -a)
ON_BITS(neg, FLOAT16, vi16, negated_halves(a, 0x7C00, 0x7E00))
ON_BITS(neg, BF16, vi16, negated_halves(a, 0x7F80, 0x7FC0))
VECTORS(neg, I32, I32, -(vu32)a)
SCALARS(neg, I64, I64, -(uint64_t)a)
SCALARS(neg, C128, C128, -a)

/* A true comparison of vectors is -1. */
VECTORS(sign, F32, F32, v_from_i32((a < 0) - (a > 0)))
VECTORS(sign, I32, I32, (a < 0) - (a > 0))
SCALARS(sign, F64, F64, (double)((a > 0) - (a < 0)))
SCALARS(sign, I64, I64, (a > 0) - (a < 0))
SCALARS(sign, C128, C128, a == 0 ? 0 : a / cabs(a))

#define ARITHMETIC(name, operator)                                                                 \
    FLOATS(name, a operator b)                                                                     \
    WITHOUT_CONVERSIONS(name, a operator b)                                                        \
    ON_BYTES(name, a operator b)                                                                   \
    VECTORS(name, I32, I32, (vu32)a operator(vu32) b)                                              \
    VECTORS(name, I64, I64, a operator b)                                                          \
    SCALARS(name, C128, C128, a operator b)

ARITHMETIC(add, +)
ARITHMETIC(sub, -)
ARITHMETIC(mul, *)

VECTORS(axpy, F32, F32, v_fused(b, c, a))
VECTORS(axpy, I32, I32, (vu32)a + (vu32)b * (vu32)c)
SCALARS(axpy, I64, I64, a + (uint64_t)b * c)

/* From the nearer end, so that both ends are exact. */
VECTORS(lerp, F32, F32, v_select(v_abs(c) < 0.5f, v_fused(c, b - a, a), v_fused(c - 1, b - a, b)))

VECTORS(addcmul, F32, F32, v_fused((b * c), d, a))
VECTORS(addcmul, I32, I32, (vu32)a + (vu32)b * (vu32)c * (vu32)d)
SCALARS(addcmul, F64, F64, fma((b * c), d, a))
SCALARS(addcmul, I64, I64, a + (uint64_t)b * c * d)
