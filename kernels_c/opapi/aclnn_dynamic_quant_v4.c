/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_dynamic_quant_v4.h"
#include "host/phases.h"

aclnnStatus aclnnDynamicQuantV4GetWorkspaceSize(
    const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *groupIndexOptional,
    int64_t dstType, bool isSymmetrical, const char *quantMode, float dstTypeMax,
    const aclTensor *yOut, const aclTensor *scaleOut, const aclTensor *offsetOut,
    uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),
        TENSOR_ARGUMENT(smoothScalesOptional),
        TENSOR_ARGUMENT(groupIndexOptional),
        INT_ARGUMENT(dstType),
        BOOL_ARGUMENT(isSymmetrical),
        TEXT_ARGUMENT(quantMode),
        FLOAT_ARGUMENT(dstTypeMax),
        TENSOR_ARGUMENT(yOut),
        TENSOR_ARGUMENT(scaleOut),
        TENSOR_ARGUMENT(offsetOut),
    };
    return phase_one("aclnnDynamicQuantV4", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnDynamicQuantV4(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                aclrtStream stream) {
    return phase_two("aclnnDynamicQuantV4", workspace, workspaceSize, executor, stream);
}
