/* Tril and Triu, for long dense rows. The operands are x and y, which may be one tensor. */
#include "params/triangle.h"
#include "kernels/kernel.h"

enum { GRAIN_BYTES = 128 << 10 };

static void rows_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const triangle_params *p = launch->params;
    const size_t width = (size_t)(p->columns * p->element_size);
    for (int64_t row = begin; row < end; row++) {
        const char *x = (const char *)launch->operands[0] + (size_t)row * width;
        char *y = (char *)launch->operands[1] + (size_t)row * width;
        const int64_t column = row % p->rows + p->border;
        const size_t cut = column <= 0            ? 0
                           : column >= p->columns ? width
                                                  : (size_t)(column * p->element_size);
        const size_t from = p->keeps_left ? 0 : cut, kept = p->keeps_left ? cut : width - cut;
        if (x != y)
            memcpy(y + from, x + from, kept);
        memset(p->keeps_left ? y + cut : y, 0, width - kept);
    }
}

KERNEL(triangle) {
    const triangle_params *p = launch->params;
    const int64_t grain = ceil_div(GRAIN_BYTES, p->columns * p->element_size);
    launch->parallel_for(p->matrices * p->rows, grain, rows_task, launch);
    return NULL;
}
