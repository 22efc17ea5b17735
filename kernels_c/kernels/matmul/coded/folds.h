/* The modes that scale each group's dot product, and not its elements. */
#ifndef ACLNN_CODED_FOLDS_H
#define ACLNN_CODED_FOLDS_H

#include "groups.h"

INLINE vf32 saturated_float16(vf32 value) {
    const vf32 largest = v_splat(largest_of(DT_FLOAT16));
    return round_to_float16(v_min(v_max(v_zero_nans(value), -largest), largest));
}

/* Of small whole numbers, so the order does not matter. The depth is whole vectors. */
static float sum_of(const float *values, int64_t count) {
    vf32 sums = {0};
    for (int64_t i = 0; i < count; i += LANES)
        sums += v_load(values + i);
    float total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

/* Columns come in whole vectors, so a vector lies in one block. The scales are float32. */
static void spread_block_scales(const coded_matrix *x2, gemm_span columns, int64_t group,
                                float *target) {
    for (int64_t c = 0; c < columns.count; c += LANES) {
        float scale;
        memcpy(&scale, x2->scales + 4 * number_at(&x2->layout->scales, columns.start + c, group),
               sizeof scale);
        v_store(target + c, v_splat(scale));
    }
}

/* `dots` may be the sums themselves, if the group is the only one. */
static void fold_group(int summation, const coded_matrix *x1, const coded_matrix *x2,
                       const gemm_fold *fold) {
    const gemm_span group = {fold->depth.start / x2->layout->group, 1};
    float row_scales[GEMM_ROWS + 2 * LANES];
    group_numbers numbers;
    if (summation == SUM_BLOCKS)
        spread_block_scales(x2, fold->columns, group.start, numbers.scales);
    else
        read_numbers(x2, fold->columns, group, &numbers);
    if (x1->scales)
        read_groups(&x1->layout->scales, x1->scales, fold->rows, group, row_scales);
    for (int64_t r = 0; r < fold->rows.count; r++) {
        const float row_sum = summation == SUM_ASYMMETRIC
                                  ? sum_of(fold->left + r * fold->left_pitch, fold->depth.count)
                                  : 0;
        for (int64_t c = 0; c < fold->columns.count; c += LANES) {
            float *sums = fold->sums + r * fold->pitch + c;
            const vf32 dot = v_load(fold->dots + r * fold->pitch + c);
            const vf32 scale = v_load(numbers.scales + c);
            vf32 y = fold->depth.start ? v_load(sums) : v_splat(0);
            if (summation == SUM_BLOCKS)
                y += dot * (row_scales[r] * scale);
            else if (summation == SUM_ASYMMETRIC)
                y += (dot - row_sum * v_load(numbers.offsets + c)) * scale;
            else if (summation == SUM_NIBBLES)
                y = round_to_float16(y + saturated_float16(dot * scale));
            else
                y = (vf32)((vu32)y + (vu32)v_rint_i32(dot));
            v_store(sums, y);
        }
    }
}

#endif
