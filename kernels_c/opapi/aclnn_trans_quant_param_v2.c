/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_trans_quant_param_v2.h"
#include "host/phases.h"

aclnnStatus aclnnTransQuantParamV2GetWorkspaceSize(const aclTensor *scale, const aclTensor *offset,
                                                   const aclTensor *out, uint64_t *workspaceSize,
                                                   aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(scale),
        TENSOR_ARGUMENT(offset),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnTransQuantParamV2", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnTransQuantParamV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                   aclrtStream stream) {
    return phase_two("aclnnTransQuantParamV2", workspace, workspaceSize, executor, stream);
}
