/* Finding an operand's elements, and widening and rounding them in registers. */
#ifndef ACLNN_GEMM_READING_H
#define ACLNN_GEMM_READING_H

#include "kernels/matmul/gemm.h"

/* The pairs of dtype and rounding that differ: HF32 holds every 16-bit float. */
typedef enum {
    READ_FLOAT,
    READ_FLOAT16,
    READ_BF16,
    READ_FLOAT_AS_FLOAT16,
    READ_BF16_AS_FLOAT16,
    READ_FLOAT_AS_HF32,
} reading;

INLINE reading reading_of(const gemm_layout *layout) {
    const bool to_float16 = layout->rounding == GEMM_TO_FLOAT16;
    if (layout->dtype == DT_FLOAT16)
        return READ_FLOAT16;
    if (layout->dtype == DT_BF16)
        return to_float16 ? READ_BF16_AS_FLOAT16 : READ_BF16;
    if (layout->rounding == GEMM_EXACT)
        return READ_FLOAT;
    return to_float16 ? READ_FLOAT_AS_FLOAT16 : READ_FLOAT_AS_HF32;
}

/* Calls an inline function with the layout's reading, a constant, before its other arguments. */
#define WITH_READING(layout, function, ...)                                                        \
    switch (reading_of(layout)) {                                                                  \
    case READ_FLOAT:                                                                               \
        function(READ_FLOAT, __VA_ARGS__);                                                         \
        break;                                                                                     \
    case READ_FLOAT16:                                                                             \
        function(READ_FLOAT16, __VA_ARGS__);                                                       \
        break;                                                                                     \
    case READ_BF16:                                                                                \
        function(READ_BF16, __VA_ARGS__);                                                          \
        break;                                                                                     \
    case READ_FLOAT_AS_FLOAT16:                                                                    \
        function(READ_FLOAT_AS_FLOAT16, __VA_ARGS__);                                              \
        break;                                                                                     \
    case READ_BF16_AS_FLOAT16:                                                                     \
        function(READ_BF16_AS_FLOAT16, __VA_ARGS__);                                               \
        break;                                                                                     \
    case READ_FLOAT_AS_HF32:                                                                       \
        function(READ_FLOAT_AS_HF32, __VA_ARGS__);                                                 \
    }

INLINE int64_t size_read(reading how) {
    return how == READ_FLOAT16 || how == READ_BF16 || how == READ_BF16_AS_FLOAT16 ? 2 : 4;
}

/* The worth of HF32's last bit in a float32's pattern. */
INLINE uint32_t hf32_unit(const gemm_layout *layout) {
    return layout->rounding == GEMM_TO_HF32_10 ? 1 << 13 : 1 << 12;
}

INLINE vf32 read_vector(reading how, uint32_t unit, const char *source) {
    switch (how) {
    case READ_FLOAT16:
        return v_load_f16(source);
    case READ_BF16:
        return v_load_bf16(source);
    case READ_FLOAT_AS_FLOAT16:
        return round_to_float16(v_load(source));
    case READ_BF16_AS_FLOAT16:
        return round_to_float16(v_load_bf16(source));
    case READ_FLOAT_AS_HF32: {
        /* Ties go away from zero. A NaN must not be carried into a number. */
        const vf32 value = v_load(source);
        return (vf32)((((vu32)value + unit / 2) & -unit) | (vu32)(value != value));
    }
    default:
        return v_load(source);
    }
}

INLINE int64_t offset_along(const gemm_layout *layout, int64_t stride, int64_t index) {
    if (stride != 1 || !layout->block_width)
        return index * stride;
    /* A block's width is a power of two, and dividing would cost as much as reading the block. */
    const int64_t block_number = index >> __builtin_ctzll((uint64_t)layout->block_width);
    return block_number * layout->block_stride + (index & (layout->block_width - 1));
}

INLINE int64_t element_size(const gemm_layout *layout) {
    return layout->dtype == DT_FLOAT ? 4 : 2;
}

INLINE const char *element_at(const gemm_matrix *matrix, int64_t row, int64_t column) {
    const gemm_layout *layout = &matrix->layout;
    const int64_t offset = offset_along(layout, layout->row_stride, row) +
                           offset_along(layout, layout->column_stride, column);
    return (const char *)matrix->data + offset * element_size(layout);
}

INLINE gemm_matrix transposed(const gemm_matrix *matrix) {
    gemm_matrix swapped = *matrix;
    swapped.layout.row_stride = matrix->layout.column_stride;
    swapped.layout.column_stride = matrix->layout.row_stride;
    return swapped;
}

/* How far ahead a stream of a weight is asked for. */
enum { AHEAD_BYTES = 256 };

/* The part of `whole` that starts `offset` into it. */
INLINE gemm_span part_of(gemm_span whole, int64_t offset, int64_t most) {
    return (gemm_span){whole.start + offset, min_i64(most, whole.count - offset)};
}

#endif
