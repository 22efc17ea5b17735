/* Reads the scales or offsets of an operand's groups. */
#ifndef ACLNN_CODED_GROUPS_H
#define ACLNN_CODED_GROUPS_H

#include "codes.h"

enum { DT_E8M0 = 37 };

INLINE vf32 widen_numbers_of(int dtype, const char *source) {
    return dtype == DT_E8M0 ? decode_e8m0(v_load_u8(source)) : load_vector(dtype, source, 0);
}

INLINE void widen_numbers_as(int dtype, const char *source, int64_t count, float *target) {
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        prefetch_stream(source, bytes_of(dtype, i));
        v_store(target + i, widen_numbers_of(dtype, source + bytes_of(dtype, i)));
    }
    if (i < count) {
        char rest[4 * LANES] = {0};
        memcpy(rest, source + bytes_of(dtype, i), (size_t)bytes_of(dtype, count - i));
        v_store(target + i, widen_numbers_of(dtype, rest));
    }
}

static void widen_numbers(int dtype, const char *source, int64_t count, float *target) {
    if (dtype == DT_FLOAT16)
        widen_numbers_as(DT_FLOAT16, source, count, target);
    else if (dtype == DT_BF16)
        widen_numbers_as(DT_BF16, source, count, target);
    else if (dtype == DT_E8M0)
        widen_numbers_as(DT_E8M0, source, count, target);
    else if (dtype == DT_INT32)
        widen_numbers_as(DT_INT32, source, count, target);
    else
        widen_numbers_as(DT_FLOAT, source, count, target);
}

INLINE int64_t number_at(const group_layout *layout, int64_t line, int64_t group) {
    return (line >> layout->line_shift) * layout->line_stride + (group >> 1) * layout->pair_stride +
           (group & 1) * layout->group_stride;
}

/* Takes the first `kept` bytes of each number. */
INLINE void gather_numbers(int size, int kept, group_layout layout, const char *data,
                           gemm_span lines, gemm_span groups, char *target) {
    for (int64_t g = 0; g < groups.count; g++) {
        const char *first = data + number_at(&layout, 0, groups.start + g) * size;
        for (int64_t i = 0; i < lines.count; i++)
            memcpy(target + (i * groups.count + g) * kept,
                   first + ((lines.start + i) >> layout.line_shift) * layout.line_stride * size,
                   (size_t)kept);
    }
}

enum { MOST_NUMBERS = GEMM_FEW_COLUMNS };

/* Into target[line * groups.count + group], which a vector of ones follows. */
static void read_groups(const group_layout *layout, const char *data, gemm_span lines,
                        gemm_span groups, float *target) {
    const int dtype = layout->dtype;
    const int64_t size = bytes_of(dtype, 1), count = lines.count * groups.count;
    const bool has_dense_lines =
        size < 8 && (groups.count == 1 || (layout->group_stride == 1 && layout->pair_stride == 2));
    if (has_dense_lines && !layout->line_shift && layout->line_stride == groups.count) {
        widen_numbers(dtype, data + number_at(layout, lines.start, groups.start) * size, count,
                      target);
    } else if (has_dense_lines && groups.count >= LANES) {
        for (int64_t i = 0; i < lines.count; i++)
            widen_numbers(dtype, data + number_at(layout, lines.start + i, groups.start) * size,
                          groups.count, target + i * groups.count);
    } else {
        char raw[4 * MOST_NUMBERS];
        raw[0] = 0; /* GCC cannot see that there is a number. */
        if (size == 1)
            gather_numbers(1, 1, *layout, data, lines, groups, raw);
        else if (size == 2)
            gather_numbers(2, 2, *layout, data, lines, groups, raw);
        else
            gather_numbers((int)size, 4, *layout, data, lines, groups, raw);
        widen_numbers(dtype, raw, count, target);
        for (int64_t i = 0; dtype == DT_SCALE_WORD && i < count; i += LANES)
            v_store(target + i, (vf32)((vu32)v_load(target + i) & 0xFFFFE000));
    }
    v_store(target + count, v_splat(1));
}

/* Room for a whole last run, or for the ones. */
typedef struct {
    float scales[MOST_NUMBERS + RUN], offsets[MOST_NUMBERS + RUN];
} group_numbers;

/* Absent scales are ones, and absent offsets are left unwritten. */
static void read_numbers(const coded_matrix *matrix, gemm_span lines, gemm_span groups,
                         group_numbers *numbers) {
    const coded_layout *layout = matrix->layout;
    const int64_t count = lines.count * groups.count;
    if (matrix->offsets)
        read_groups(&layout->offsets, matrix->offsets, lines, groups, numbers->offsets);
    if (!matrix->scales) {
        for (int64_t i = 0; i < count; i += LANES)
            v_store(numbers->scales + i, v_splat(1));
        return;
    }
    read_groups(&layout->scales, matrix->scales, lines, groups, numbers->scales);
    /* The chip multiplies in the dtype that it rounds to. bfloat16 holds every E8M0. */
    if (layout->scales.dtype == DT_E8M0 && layout->codes.rounding == GEMM_TO_FLOAT16)
        for (int64_t i = 0; i < count; i += LANES)
            v_store(numbers->scales + i, round_to_float16(v_load(numbers->scales + i)));
}

#endif
