/* The memory limit: a loop that reads and writes a kernel's bytes with ordinary stores and computes
 * nothing. It is a kernel itself, so that it gets the same threads, output and call path. */
#include <string.h>

#include "aclnn_kernel.h"

typedef struct {
    int64_t output_bytes, ratio, prefetch;
} limit_params;

typedef uint64_t line __attribute__((vector_size(32)));

static inline __attribute__((always_inline)) void fold(const char *x, char *y, int64_t begin,
                                                       int64_t end, int ratio, int64_t prefetch) {
    for (int64_t i = begin; i + 32 <= end; i += 32) {
        line folded = {0}, next;
#pragma GCC unroll 4
        for (int k = 0; k < ratio; k++) {
            if (prefetch && k % 2 == 0)
                __builtin_prefetch(x + i * ratio + k * 32 + 2048);
            memcpy(&next, x + i * ratio + k * 32, 32);
            folded ^= next;
        }
        memcpy(y + i, &folded, 32);
    }
}

static void move_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const limit_params *p = launch->params;
    if (p->ratio == 4)
        fold(launch->operands[0], launch->operands[1], begin, end, 4, p->prefetch);
    else
        fold(launch->operands[0], launch->operands[1], begin, end, 2, p->prefetch);
}

const char *move_bytes(const aclnn_launch *launch) {
    const limit_params *p = launch->params;
    launch->parallel_for(p->output_bytes, 65536, move_task, launch);
    return NULL;
}
