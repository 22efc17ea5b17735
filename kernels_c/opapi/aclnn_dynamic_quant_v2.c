/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_dynamic_quant_v2.h"
#include "host/phases.h"

aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(
    const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *groupIndexOptional,
    int64_t dstType, const aclTensor *yOut, const aclTensor *scaleOut, const aclTensor *offsetOut,
    uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),
        TENSOR_ARGUMENT(smoothScalesOptional),
        TENSOR_ARGUMENT(groupIndexOptional),
        INT_ARGUMENT(dstType),
        TENSOR_ARGUMENT(yOut),
        TENSOR_ARGUMENT(scaleOut),
        TENSOR_ARGUMENT(offsetOut),
    };
    return phase_one("aclnnDynamicQuantV2", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnDynamicQuantV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                aclrtStream stream) {
    return phase_two("aclnnDynamicQuantV2", workspace, workspaceSize, executor, stream);
}
