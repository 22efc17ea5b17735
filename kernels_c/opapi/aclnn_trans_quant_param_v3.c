/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_trans_quant_param_v3.h"
#include "host/phases.h"

aclnnStatus aclnnTransQuantParamV3GetWorkspaceSize(const aclTensor *scale, const aclTensor *offset,
                                                   int64_t roundMode, const aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(scale),
        TENSOR_ARGUMENT(offset),
        INT_ARGUMENT(roundMode),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnTransQuantParamV3", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnTransQuantParamV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                   aclrtStream stream) {
    return phase_two("aclnnTransQuantParamV3", workspace, workspaceSize, executor, stream);
}
