/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_permute.h"
#include "host/phases.h"

aclnnStatus aclnnPermuteGetWorkspaceSize(const aclTensor *self, const aclIntArray *dims,
                                         aclTensor *out, uint64_t *workspaceSize,
                                         aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(self),
        INTS_ARGUMENT(dims),
        TENSOR_ARGUMENT(out),
    };
    return phase_one("aclnnPermute", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnPermute(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                         aclrtStream stream) {
    return phase_two("aclnnPermute", workspace, workspaceSize, executor, stream);
}
