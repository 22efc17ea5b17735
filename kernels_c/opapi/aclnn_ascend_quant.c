/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_ascend_quant.h"
#include "host/phases.h"

aclnnStatus aclnnAscendQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
                                             const aclTensor *offset, bool sqrtMode,
                                             const char *roundMode, int32_t dstType,
                                             const aclTensor *y, uint64_t *workspaceSize,
                                             aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),      TENSOR_ARGUMENT(scale),   TENSOR_ARGUMENT(offset),
        BOOL_ARGUMENT(sqrtMode), TEXT_ARGUMENT(roundMode), INT_ARGUMENT(dstType),
        TENSOR_ARGUMENT(y),
    };
    return phase_one("aclnnAscendQuant", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnAscendQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                             aclrtStream stream) {
    return phase_two("aclnnAscendQuant", workspace, workspaceSize, executor, stream);
}
