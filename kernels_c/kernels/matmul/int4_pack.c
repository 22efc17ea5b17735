/* ConvertWeightToINT4Pack. */
#include "kernels/matmul/params/int4_pack.h"
#include "kernels/kernel.h"

/* Only a float's sign, exponent and first mantissa bit count. What is no FP4 value gives 0. */
INLINE uint32_t fp4_code(uint32_t bits) {
    const uint32_t size = bits >> 22 & 0x1FF, sign = bits >> 31 << 3;
    enum { HALF = 252, ONE = 254, SIX = 259 };
    if (size >= ONE && size <= SIX)
        return sign | (size - ONE + 2);
    return size == HALF ? sign | 1 : size ? 0 : sign;
}

/* An item is one row of one strip. */
static void pack_rows(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = context;
    const int4_pack_params p = *(const int4_pack_params *)launch->params;
    const int64_t strips = ceil_div(p.columns, p.width);
    for (int64_t item = begin; item < end; item++) {
        const int64_t row = item % p.padded_rows, strip = item / p.padded_rows;
        const int64_t column = strip % strips * p.width;
        const int64_t count = row < p.rows ? min_i64(p.width, p.columns - column) : 0;
        const int64_t first = (strip / strips * p.rows + row) * p.columns + column;
        uint8_t *target = (uint8_t *)launch->operands[1] + item * p.width / 2;
        for (int64_t i = 0; i < count; i += 2) {
            uint32_t pair[2];
            memcpy(pair, (const char *)launch->operands[0] + 4 * (first + i), sizeof pair);
            if (p.is_float)
                pair[0] = fp4_code(pair[0]), pair[1] = fp4_code(pair[1]);
            target[i / 2] = (uint8_t)((pair[0] & 15) | pair[1] << 4);
        }
        memset(target + count / 2, 0, (size_t)(p.width - count) / 2);
    }
}

KERNEL(int4_pack) {
    const int4_pack_params *p = launch->params;
    const int64_t items = p->batches * ceil_div(p->columns, p->width) * p->padded_rows;
    launch->parallel_for(items, ceil_div(ELEMENTWISE_GRAIN, p->width), pack_rows, launch);
    return NULL;
}
