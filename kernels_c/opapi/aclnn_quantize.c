/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_quantize.h"
#include "host/phases.h"

aclnnStatus aclnnQuantizeGetWorkspaceSize(const aclTensor *x, const aclTensor *scales,
                                          const aclTensor *zeroPoints, aclDataType dtype,
                                          int32_t axis, aclTensor *out, uint64_t *workspaceSize,
                                          aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(x),  TENSOR_ARGUMENT(scales), TENSOR_ARGUMENT(zeroPoints),
        INT_ARGUMENT(dtype), INT_ARGUMENT(axis),      TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnQuantize", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnQuantize(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                          aclrtStream stream) {
    return phase_two("aclnnQuantize", workspace, workspaceSize, executor, stream);
}
