/* Operations whose result is one of their inputs. */
#include "shared.h"

/* Unlike v_max and v_min, these give NaN if either is. A tie gives a. */
INLINE vf32 v_maximum(vf32 a, vf32 b) {
    return v_select(b != b, b, v_max(b, a));
}
INLINE vf32 v_minimum(vf32 a, vf32 b) {
    return v_select(b != b, b, v_min(b, a));
}
INLINE double maximum(double a, double b) {
    return b > a || b != b ? b : a;
}
INLINE double minimum(double a, double b) {
    return b < a || b != b ? b : a;
}

VECTORS(maximum, F32, F32, v_maximum(a, b))
VECTORS(maximum, I32, I32, v_max_i32(a, b))
SCALARS(maximum, F64, F64, maximum(a, b))
SCALARS(maximum, I64, I64, max_i64(a, b))

VECTORS(minimum, F32, F32, v_minimum(a, b))
VECTORS(minimum, I32, I32, v_min_i32(a, b))
SCALARS(minimum, F64, F64, minimum(a, b))
SCALARS(minimum, I64, I64, min_i64(a, b))

VECTORS(clip, F32, F32, v_minimum(v_maximum(a, b), c))
VECTORS(clip, I32, I32, v_min_i32(v_max_i32(a, b), c))
SCALARS(clip, F64, F64, minimum(maximum(a, b), c))
SCALARS(clip, I64, I64, min_i64(max_i64(a, b), c))

VECTORS(select, F32, F32, v_select(a != 0, b, c))
VECTORS(select, I32, I32, v_select_i32(a != 0, b, c))
SCALARS(select, F64, F64, a != 0 ? b : c)
SCALARS(select, I64, I64, a != 0 ? b : c)
SCALARS(select, U64, U64, a != 0 ? b : c)
SCALARS(select, C128, C128, a != 0 ? b : c)

VECTORS(threshold, F32, F32, v_select(a <= b, c, a))
VECTORS(threshold, I32, I32, v_select_i32(a <= b, c, a))
SCALARS(threshold, I64, I64, a <= b ? c : a)

VECTORS(nan_to_num, F32, F32,
        v_select(a != a, b, v_select(v_abs(a) < INFINITY, a, v_select(a > 0, c, d))))
