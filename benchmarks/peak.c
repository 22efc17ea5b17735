/* The int8 peak of one core: the CPU's fastest multiply-add sequence, on registers alone. On x86
 * without VNNI that sequence saturates, so an exact kernel has to do more. */
#include "aclnn_kernel.h"

#if defined(__AVX512BW__)
#define BYTES 64
#elif defined(__AVX2__)
#define BYTES 32
#else
#define BYTES 16
#endif

typedef int32_t vector __attribute__((vector_size(BYTES)));

#if defined(__AVX512VNNI__) || defined(__AVXVNNI__)
#ifdef __AVX512VNNI__
#define STEP "vpdpbusd %2, %2, %0"
#else
#define STEP "%{vex%} vpdpbusd %2, %2, %0"
#endif
#elif defined(__AVX2__)
#define STEP "vpmaddubsw %2, %2, %1; vpmaddwd %2, %1, %1; vpaddd %1, %0, %0"
#elif defined(__x86_64__)
#define STEP "movdqa %2, %1; pmaddubsw %2, %1; pmaddwd %2, %1; paddd %1, %0"
#elif defined(__ARM_FEATURE_DOTPROD)
#define STEP "sdot %0.4s, %2.16b, %2.16b"
#else
#define STEP "smull %1.8h, %2.8b, %2.8b; smlal2 %1.8h, %2.16b, %2.16b; sadalp %0.4s, %1.8h"
#endif

#ifdef __x86_64__
#define REGISTER "v"
#else
#define REGISTER "w"
#endif

enum { CHAINS = 12 };

const char *multiply_add(const aclnn_launch *launch) {
    const int64_t count = *(const int64_t *)launch->params;
    vector sums[CHAINS] = {{0}}, operand = {1}, spare;
    for (int64_t done = 0; done < count; done += CHAINS * BYTES) {
#pragma GCC unroll 12
        for (int i = 0; i < CHAINS; i++)
            __asm__ volatile(STEP
                             : "+" REGISTER(sums[i]), "=&" REGISTER(spare)
                             : REGISTER(operand));
    }
    return 0;
}
