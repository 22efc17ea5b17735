/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_quant_matmul_v5.h"
#include "host/phases.h"

aclnnStatus aclnnQuantMatmulV5GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
                                               const aclTensor *x1Scale, const aclTensor *x2Scale,
                                               const aclTensor *yScale, const aclTensor *x1Offset,
                                               const aclTensor *x2Offset, const aclTensor *yOffset,
                                               const aclTensor *bias, bool transposeX1,
                                               bool transposeX2, int64_t groupSize, aclTensor *out,
                                               uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x1),        TENSOR_ARGUMENT(x2),        TENSOR_ARGUMENT(x1Scale),
        TENSOR_ARGUMENT(x2Scale),   TENSOR_ARGUMENT(yScale),    TENSOR_ARGUMENT(x1Offset),
        TENSOR_ARGUMENT(x2Offset),  TENSOR_ARGUMENT(yOffset),   TENSOR_ARGUMENT(bias),
        BOOL_ARGUMENT(transposeX1), BOOL_ARGUMENT(transposeX2), INT_ARGUMENT(groupSize),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnQuantMatmulV5", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnQuantMatmulV5(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                               aclrtStream stream) {
    return phase_two("aclnnQuantMatmulV5", workspace, workspaceSize, executor, stream);
}
