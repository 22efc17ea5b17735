/* Dot for int8, uint8 and int32. The sum wraps around, so its low bits do not depend on signs. */
#include "params/integer_dot.h"
#include "kernels/kernel.h"

INLINE uint32_t sum_products(int64_t size, const char *x, const char *y, int64_t count) {
    vu32 lanes = {0};
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        lanes += size == 1 ? (vu32)v_load_u8(x + i) * (vu32)v_load_u8(y + i)
                           : (vu32)v_load(x + 4 * i) * (vu32)v_load(y + 4 * i);
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    for (; i < count; i++) {
        uint32_t a = 0, b = 0;
        memcpy(&a, x + i * size, (size_t)size);
        memcpy(&b, y + i * size, (size_t)size);
        sum += a * b;
    }
    return sum;
}

KERNEL(integer_dot) {
    const integer_dot_params *p = launch->params;
    const char *x = launch->operands[0], *y = launch->operands[1];
    const uint32_t sum =
        p->dtype == DT_INT32 ? sum_products(4, x, y, p->count) : sum_products(1, x, y, p->count);
    memcpy(launch->operands[2], &sum, (size_t)bytes_of(p->dtype, 1));
    return NULL;
}
