/* An operand of 8-bit or 4-bit codes: finding its elements, and widening them in registers. */
#ifndef ACLNN_CODED_CODES_H
#define ACLNN_CODED_CODES_H

#include "kernels/matmul/float/reading.h"
#include "kernels/matmul/quant_store.h"

/* Groups are made of whole runs, and the blocks of FRACTAL_NZ of whole halves of a run. */
enum { RUN = 32, HALF_RUN = RUN / 2, RUN_VECTORS = RUN / LANES };

typedef struct {
    const coded_layout *layout;
    const char *codes, *scales, *offsets; /* the last two may be NULL */
} coded_matrix;

/* The axis whose elements lie side by side is the inner one. */
INLINE bool is_dense_along_k(const coded_matrix *matrix) {
    return matrix->layout->codes.column_stride == 1;
}

/* Finds an element without a branch: ND is a single block, wider than any matrix. */
typedef struct {
    int64_t outer_stride, block_stride, mask;
    int shift;
} addressing;

INLINE addressing addressing_of(const gemm_layout *layout) {
    const int shift = layout->block_width ? __builtin_ctzll((uint64_t)layout->block_width) : 62;
    return (addressing){layout->column_stride == 1 ? layout->row_stride : layout->column_stride,
                        layout->block_stride, ((int64_t)1 << shift) - 1, shift};
}

INLINE int64_t byte_at(int dtype, addressing a, int64_t outer, int64_t inner) {
    const int64_t index =
        outer * a.outer_stride + (inner >> a.shift) * a.block_stride + (inner & a.mask);
    return bytes_of(dtype, 2) == 1 ? index >> 1 : bytes_of(dtype, index);
}

INLINE gemm_span groups_of(const coded_layout *layout, gemm_span depth) {
    const int64_t first = depth.start / layout->group;
    return (gemm_span){first, ceil_div(depth.start + depth.count, layout->group) - first};
}

INLINE vi32 lane_numbers(void) {
    vi32 lanes;
    UNROLL for (int i = 0; i < LANES; i++) lanes[i] = i;
    return lanes;
}

/* With 16 lanes, one register holds all that a 4-bit code can be worth. */
INLINE bool looks_up(int dtype) {
    return LANES == 16 && bytes_of(dtype, 2) == 1;
}

/* These two are for where that holds. An index is the low four bits of a lane. */
INLINE vf32 look_up(vf32 table, vi32 index) {
#if defined(ACLNN_ISA_avx512)
    return _mm512_permutexvar_ps((__m512i)index, table);
#else
    return (void)index, table;
#endif
}

INLINE vf32 nibble_values(int dtype) {
    static const float integers[] = {0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1};
    static const float floats[] = {0,    0.5,  1,  1.5,  2,  3,  4,  6,
                                   -0.0, -0.5, -1, -1.5, -2, -3, -4, -6};
    return v_load(dtype == DT_INT4 ? integers : floats);
}

/* LANES codes. */
INLINE vf32 widen_codes(int dtype, const char *source) {
    if (bytes_of(dtype, 2) != 1)
        return load_vector(dtype, source, 0);
    int32_t low = 0, high = 0;
    memcpy(&low, source, LANES < 8 ? LANES / 2 : 4);
    if (LANES > 8)
        memcpy(&high, source + 4, 4);
    const vi32 words = v_select_i32(lane_numbers() < 8, v_splat_i32(low), v_splat_i32(high));
    const vi32 places = lane_numbers() % 8 * 4;
    if (looks_up(dtype))
        return look_up(nibble_values(dtype), words >> places);
    if (dtype == DT_INT4)
        return v_from_i32((vi32)((vu32)words << (vu32)(28 - places)) >> 28);
    return decode_minifloat(E2M1, words >> places & 15);
}

#endif
