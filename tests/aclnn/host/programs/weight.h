/* An INT8 weight that is converted to FRACTAL_NZ in place, and a matmul that takes it. */
#pragma once
#include "harness.h"

#include "aclnn_quant_matmul_v5.h"
#include "aclnn_trans_matmul_weight.h"

enum { ROWS = 32, COLUMNS = 64, WEIGHT_BYTES = ROWS * COLUMNS };

/* The default chip's aclnnQuantMatmulV5 takes no FRACTAL_NZ. */
__attribute__((constructor)) static void select_chip(void) {
    setenv("ACLNN_SOC", "Ascend910B", 1);
}

/* Through a fresh descriptor, as a host's upload function would. */
static inline int convert(void *data, int64_t rows, aclTensor **converted) {
    aclTensor *weight = matrix(rows, COLUMNS, ACL_INT8, data);
    uint64_t size;
    aclOpExecutor *executor;
    MUST(aclnnTransMatmulWeightGetWorkspaceSize(weight, &size, &executor));
    TRY(aclnnTransMatmulWeight(allocate(size), size, executor, NULL));
    if (converted)
        *converted = weight;
    return aclrtSynchronizeStream(NULL);
}

static inline int multiply(aclTensor *weight) {
    aclTensor *x = matrix(1, ROWS, ACL_INT8, allocate(ROWS));
    aclTensor *scale = vector(1, ACL_FLOAT, upload(SCALES, 4));
    aclTensor *out = matrix(1, COLUMNS, ACL_BF16, allocate(2 * COLUMNS));
    uint64_t size;
    aclOpExecutor *executor;
    MUST(aclnnQuantMatmulV5GetWorkspaceSize(x, weight, NULL, scale, NULL, NULL, NULL, NULL, NULL,
                                            false, false, 0, out, &size, &executor));
    return aclnnQuantMatmulV5(allocate(size), size, executor, NULL);
}
