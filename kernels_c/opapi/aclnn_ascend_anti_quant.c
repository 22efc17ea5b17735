/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_ascend_anti_quant.h"
#include "host/phases.h"

aclnnStatus aclnnAscendAntiQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
                                                 const aclTensor *offset, int64_t dstType,
                                                 bool sqrtMode, const aclTensor *y,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),    TENSOR_ARGUMENT(scale),  TENSOR_ARGUMENT(offset),
        INT_ARGUMENT(dstType), BOOL_ARGUMENT(sqrtMode), TENSOR_ARGUMENT(y),
    };
    return phase_one("aclnnAscendAntiQuant", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnAscendAntiQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                 aclrtStream stream) {
    return phase_two("aclnnAscendAntiQuant", workspace, workspaceSize, executor, stream);
}
