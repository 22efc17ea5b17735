/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "host/phases.h"

aclnnStatus aclnnTransMatmulWeightGetWorkspaceSize(aclTensor *mmWeightRef, uint64_t *workspaceSize,
                                                   aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(mmWeightRef),
    };
    return phase_one("aclnnTransMatmulWeight", arguments, COUNT_OF(arguments), workspaceSize,
                     executor);
}

aclnnStatus aclnnTransMatmulWeight(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                   aclrtStream stream) {
    return phase_two("aclnnTransMatmulWeight", workspace, workspaceSize, executor, stream);
}
