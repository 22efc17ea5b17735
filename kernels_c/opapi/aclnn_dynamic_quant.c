/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_dynamic_quant.h"
#include "host/phases.h"

aclnnStatus aclnnDynamicQuantGetWorkspaceSize(const aclTensor *x,
                                              const aclTensor *smoothScalesOptional,
                                              const aclTensor *yOut, const aclTensor *scaleOut,
                                              uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),
        TENSOR_ARGUMENT(smoothScalesOptional),
        TENSOR_ARGUMENT(yOut),
        TENSOR_ARGUMENT(scaleOut),
    };
    return phase_one("aclnnDynamicQuant", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnDynamicQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                              aclrtStream stream) {
    return phase_two("aclnnDynamicQuant", workspace, workspaceSize, executor, stream);
}
