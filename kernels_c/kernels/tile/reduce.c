/* Amax and Amin. Each element becomes an int32 key, and the highest key wins. So the order of the
 * comparisons cannot matter: NaN beats everything, and +0 is above -0. */
#include "lanes.h"
#include "params/tile.h"

enum { STRIP = 1024 };

INLINE vi32 key_of(int dtype, int32_t flip, vf32 lanes) {
    if (is_integer(dtype))
        return (vi32)lanes ^ flip;
    return v_select_i32(lanes == lanes, flip_negatives((vi32)lanes) ^ flip, v_splat_i32(INT32_MAX));
}

INLINE vf32 value_of(int dtype, int32_t flip, vi32 key) {
    return (vf32)(is_integer(dtype) ? key ^ flip : flip_negatives(key ^ flip));
}

INLINE void reduce_row(int dtype, int32_t flip, const char *x, int64_t length, char *y) {
    vi32 lane = {0}, lowest = v_splat_i32(INT32_MIN), best[4] = {lowest, lowest, lowest, lowest};
    UNROLL for (int i = 0; i < LANES; i++) lane[i] = i;
    for (int64_t i = 0; i < length; i += BLOCK) {
        block values = load_lanes(dtype, x, i, length - i);
        EACH_VECTOR (k) {
            vi32 key = key_of(dtype, flip, values.v[k]);
            if (length - i < BLOCK)
                key = v_select_i32(lane + k * LANES < (int32_t)(length - i), key, lowest);
            best[k] = v_max_i32(best[k], key);
        }
    }
    vi32 all = v_max_i32(v_max_i32(best[0], best[1]), v_max_i32(best[2], best[3]));
    int32_t winner = all[0];
    UNROLL for (int i = 1; i < LANES; i++) winner = all[i] > winner ? all[i] : winner;
    store_lanes(dtype, y, 0, 1, same_lanes(value_of(dtype, flip, v_splat_i32(winner))));
}

static void reduce_columns(const tile_reduce_params *p, const char *x, int64_t columns, char *y) {
    const int32_t flip = -p->minimum, dtype = p->dtype;
    vi32 best[STRIP / LANES];
    for (int64_t i = 0; i < ceil_div(columns, BLOCK) * 4; i++)
        best[i] = v_splat_i32(INT32_MIN);
    for (int64_t row = 0; row < p->length; row++)
        for (int64_t i = 0; i < columns; i += BLOCK) {
            block values = load_lanes(dtype, x, row * p->inner + i, columns - i);
            EACH_VECTOR (k)
                best[i / LANES + k] =
                    v_max_i32(best[i / LANES + k], key_of(dtype, flip, values.v[k]));
        }
    for (int64_t i = 0; i < columns; i += BLOCK) {
        block values;
        EACH_VECTOR (k)
            values.v[k] = value_of(dtype, flip, best[i / LANES + k]);
        store_lanes(dtype, y, i, columns - i, values);
    }
}

static void reduce_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const tile_reduce_params *p = launch->params;
    const int64_t strips = ceil_div(p->inner, STRIP), size = bytes_of(p->dtype, 1);
    for (int64_t item = begin; item < end; item++) {
        int64_t outer = item / strips, column = item % strips * STRIP;
        const char *x =
            (char *)launch->operands[0] + (outer * p->length * p->inner + column) * size;
        char *y = (char *)launch->operands[1] + (outer * p->inner + column) * size;
        if (p->inner > 1)
            reduce_columns(p, x, min_i64(STRIP, p->inner - column), y);
        else if (p->dtype == DT_FLOAT)
            reduce_row(DT_FLOAT, -p->minimum, x, p->length, y);
        else
            reduce_row(p->dtype, -p->minimum, x, p->length, y);
    }
}

KERNEL(tile_reduce) {
    const tile_reduce_params *p = launch->params;
    int64_t grain = ceil_div(ELEMENTWISE_GRAIN, p->length * min_i64(p->inner, STRIP));
    launch->parallel_for(p->outer * ceil_div(p->inner, STRIP), grain, reduce_task, launch);
    return NULL;
}
