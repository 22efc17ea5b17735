/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_ascend_quant_v3.h"
#include "host/phases.h"

aclnnStatus aclnnAscendQuantV3GetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
                                               const aclTensor *offset, bool sqrtMode,
                                               const char *roundMode, int32_t dstType, int32_t axis,
                                               const aclTensor *y, uint64_t *workspaceSize,
                                               aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),      TENSOR_ARGUMENT(scale),   TENSOR_ARGUMENT(offset),
        BOOL_ARGUMENT(sqrtMode), TEXT_ARGUMENT(roundMode), INT_ARGUMENT(dstType),
        INT_ARGUMENT(axis),      TENSOR_ARGUMENT(y),
    };
    return phase_one("aclnnAscendQuantV3", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnAscendQuantV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                               aclrtStream stream) {
    return phase_two("aclnnAscendQuantV3", workspace, workspaceSize, executor, stream);
}
