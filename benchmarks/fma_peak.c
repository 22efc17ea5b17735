/* The float32 peak of one core: fused multiply-adds on registers alone. */
#include "aclnn_kernel.h"

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__x86_64__)
#define LANES 8
#else
#define LANES 4
#endif

#ifdef __x86_64__
#define STEP(sum, factor) __asm__ volatile("vfmadd231ps %1, %1, %0" : "+v"(sum) : "v"(factor))
#else
#define STEP(sum, factor) __asm__ volatile("fmla %0.4s, %1.4s, %1.4s" : "+w"(sum) : "w"(factor))
#endif

enum { CHAINS = 14 };

const char *multiply_add(const aclnn_launch *launch) {
    const int64_t count = *(const int64_t *)launch->params;
    float __attribute__((vector_size(4 * LANES))) sums[CHAINS] = {{0}}, factor = {0};
    for (int64_t done = 0; done < count; done += CHAINS * LANES) {
#pragma GCC unroll 14
        for (int i = 0; i < CHAINS; i++)
            STEP(sums[i], factor);
    }
    return 0;
}
