/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_cast.h"
#include "host/phases.h"

aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor *self, aclDataType dtype, aclTensor *out,
                                      uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(self),
        INT_ARGUMENT(dtype),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnCast", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnCast(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                      aclrtStream stream) {
    return phase_two("aclnnCast", workspace, workspaceSize, executor, stream);
}
