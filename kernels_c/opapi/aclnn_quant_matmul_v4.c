/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_quant_matmul_v4.h"
#include "host/phases.h"

aclnnStatus aclnnQuantMatmulV4GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
                                               const aclTensor *scale, const aclTensor *offset,
                                               const aclTensor *pertokenScaleOptional,
                                               const aclTensor *bias, bool transposeX1,
                                               bool transposeX2, const aclTensor *out,
                                               uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x1),
        TENSOR_ARGUMENT(x2),
        TENSOR_ARGUMENT(scale),
        TENSOR_ARGUMENT(offset),
        TENSOR_ARGUMENT(pertokenScaleOptional),
        TENSOR_ARGUMENT(bias),
        BOOL_ARGUMENT(transposeX1),
        BOOL_ARGUMENT(transposeX2),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnQuantMatmulV4", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnQuantMatmulV4(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                               aclrtStream stream) {
    return phase_two("aclnnQuantMatmulV4", workspace, workspaceSize, executor, stream);
}
