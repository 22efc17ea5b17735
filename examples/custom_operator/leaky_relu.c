#include <stddef.h>

#include "aclnn_kernel.h"

typedef struct {
    int64_t count;
    float slope;
} leaky_relu_params;

static void leaky_relu_range(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const leaky_relu_params *p = launch->params;
    const float *x = launch->operands[0];
    float *y = launch->operands[1];
    for (int64_t i = begin; i < end; i++)
        y[i] = x[i] < 0 ? x[i] * p->slope : x[i];
}

const char *leaky_relu(const aclnn_launch *launch) {
    const leaky_relu_params *p = launch->params;
    launch->parallel_for(p->count, 65536, leaky_relu_range, launch);
    return NULL;
}
