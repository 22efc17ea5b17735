/* A coded weight times a few rows. The weight is read once, in the order in which it lies, and the
 * usual kinds are decoded in registers. The others go through a tile of floats, in the same order
 * of sums, so that it does not show which way a column took. */
#ifndef ACLNN_CODED_FEW_ROWS_H
#define ACLNN_CODED_FEW_ROWS_H

#include "decode.h"

/* Rounding q * s to a 16-bit float takes two instructions if q is a small whole number. With
 * c = 2^(the bits that float32 has more), q * (s * (c + 1)) rounds at just that place, and taking
 * away the exact q * (s * c) leaves the result. This is Veltkamp's splitting. */
enum { FACTORS = MOST_NUMBERS + RUN };
typedef union {
    group_numbers numbers;
    /* The scales become s * (c + 1). The offsets follow them, and then s * c. */
    float upper[3 * FACTORS];
} factors;

typedef struct {
    vf32 upper, lower, offset;
} factor;

INLINE factor factor_at(bool has_offset, const float *upper) {
    return (factor){v_splat(upper[0]), v_splat(upper[2 * FACTORS]),
                    v_splat(has_offset ? upper[FACTORS] : 0)};
}

INLINE factor factors_at(bool has_offset, const float *upper) {
    return (factor){v_load(upper), v_load(upper + 2 * FACTORS),
                    has_offset ? v_load(upper + FACTORS) : v_splat(0)};
}

INLINE vf32 scaled(bool has_offset, vf32 code, factor f) {
    const vf32 q = has_offset ? code + f.offset : code;
    return v_fma(-q, f.lower, q * f.upper);
}

/* False if the splitting would miss an overflow, an underflow or the rounding of code + offset. */
static bool read_factors(const coded_matrix *matrix, gemm_span lines, gemm_span groups,
                         factors *f) {
    const gemm_layout *layout = &matrix->layout->codes;
    const bool is_half = layout->rounding == GEMM_TO_FLOAT16;
    const float c = is_half ? 0x1p13f : layout->rounding == GEMM_EXACT ? 0 : 0x1p16f;
    const float most = is_half ? 255 : 0x1p100f;
    const float least = layout->dtype != DT_E2M1 || !c ? 0 : is_half ? 0x1p-13f : 0x1p-100f;
    read_numbers(matrix, lines, groups, &f->numbers);
    vi32 fits = v_splat_i32(-1);
    for (int64_t i = 0; i < lines.count * groups.count; i += LANES) {
        const vf32 scale = v_load(f->numbers.scales + i);
        fits &= (v_abs(scale) <= most) & (v_abs(scale) >= least);
        v_store(f->upper + i, scale * (c + 1));
        v_store(f->upper + 2 * FACTORS + i, scale * c);
        if (matrix->offsets) {
            const vf32 offset = v_load(f->numbers.offsets + i);
            fits &= (v_abs(offset) <= 128) & (v_rint(offset) == offset);
        }
    }
    return !v_any(~fits);
}

static bool decodes_in_registers(const coded_matrix *matrix) {
    const gemm_layout *layout = &matrix->layout->codes;
    const bool has_runs = layout->block_width != HALF_RUN || !is_dense_along_k(matrix);
    const int dtype = layout->dtype;
    return has_runs && !matrix->layout->to_e4m3 &&
           (dtype == DT_INT8 || dtype == DT_INT4 || dtype == DT_E2M1);
}

/* Calls an inline function with the dtype and whether there are offsets, as constants. */
#define WITH_CODES(matrix, function, ...)                                                          \
    do {                                                                                           \
        const int dtype = (matrix)->layout->codes.dtype;                                           \
        if (dtype == DT_E2M1)                                                                      \
            function(DT_E2M1, false, __VA_ARGS__);                                                 \
        else if (dtype == DT_INT4 && (matrix)->offsets)                                            \
            function(DT_INT4, true, __VA_ARGS__);                                                  \
        else if (dtype == DT_INT4)                                                                 \
            function(DT_INT4, false, __VA_ARGS__);                                                 \
        else if ((matrix)->offsets)                                                                \
            function(DT_INT8, true, __VA_ARGS__);                                                  \
        else                                                                                       \
            function(DT_INT8, false, __VA_ARGS__);                                                 \
    } while (0)

typedef struct {
    _Alignas(64) factors factors;
    float values[4 * GEMM_FEW_DEPTH];
    float dealt_left[GEMM_FEW_ROWS][GEMM_FEW_DEPTH];
} few_rows_room;

_Static_assert(sizeof(few_rows_room) <= sizeof((gemm_few_rows *)0)->spare, "it must fit");

#endif
