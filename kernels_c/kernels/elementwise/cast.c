/* The Cast operator: floats overflow to Inf or NaN, and integers truncate and then wrap. */
#include "params/cast.h"
#include "kernels/kernel.h"

INLINE vi32 truncated(int y_dtype, vf32 value) {
    vi32 integer = saturate_to_i32(v_trunc(value));
    /* The chip reaches uint8 through int64, and a float from 2^31 up is a multiple of 256. */
    return y_dtype == DT_UINT8 ? integer & ~((value >= 0x1p31f) & (value < 0x1p63f)) : integer;
}

INLINE void store_low_bits(int x_dtype, int y_dtype, const char *x, char *y, int64_t i) {
    vi32 low[4];
    EACH_VECTOR (k) {
        int64_t at = i + k * LANES;
        low[k] = 0xFF & (x_dtype == DT_INT32 ? (vi32)v_load(x + 4 * at)
                                             : truncated(y_dtype, load_vector(x_dtype, x, at)));
    }
    store_codes(y_dtype, y, i, v_pack_u8(low));
}

INLINE void cast_blocks(int x_dtype, int y_dtype, const char *x, char *y, int64_t count) {
    for (int64_t i = 0; i < count; i += BLOCK) {
        prefetch_ahead(x_dtype, x, i);
        if (y_dtype == DT_INT8 || y_dtype == DT_UINT8 || y_dtype == DT_INT4) {
            store_low_bits(x_dtype, y_dtype, x, y, i);
            continue;
        }
        block values = load_block(x_dtype, x, i);
        if (y_dtype == DT_INT32)
            EACH_VECTOR (k)
                values.v[k] = v_trunc(values.v[k]);
        store_block_as(y_dtype, y, i, values, false);
    }
}

/* The switches inside the loop always go the same way, so only common sources get their own. */
static void cast_whole_blocks(const void *params, const char *x, char *y, int64_t count) {
    const cast_params *p = params;
    if (p->x_dtype == DT_FLOAT)
        cast_blocks(DT_FLOAT, p->y_dtype, x, y, count);
    else if (p->x_dtype == DT_FLOAT16)
        cast_blocks(DT_FLOAT16, p->y_dtype, x, y, count);
    else if (p->x_dtype == DT_BF16)
        cast_blocks(DT_BF16, p->y_dtype, x, y, count);
    else
        cast_blocks(p->x_dtype, p->y_dtype, x, y, count);
}

static void cast_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const cast_params *p = launch->params;
    const char *x = (const char *)launch->operands[0] + bytes_of(p->x_dtype, begin);
    char *y = (char *)launch->operands[1] + bytes_of(p->y_dtype, begin);
    map_with_tail(cast_whole_blocks, p, p->x_dtype, x, p->y_dtype, y, end - begin);
}

KERNEL(cast) {
    const cast_params *p = launch->params;
    launch->parallel_for(p->count, ELEMENTWISE_GRAIN, cast_task, launch);
    return NULL;
}
