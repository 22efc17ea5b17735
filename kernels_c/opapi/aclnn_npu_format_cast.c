/* Generated from the specs by `make generate`; do not edit. */
#include "aclnnop/aclnn_npu_format_cast.h"
#include "host/phases.h"

aclnnStatus aclnnNpuFormatCastGetWorkspaceSize(const aclTensor *srcTensor, aclTensor *dstTensor,
                                               uint64_t *workspaceSize, aclOpExecutor **executor) {
    const argument arguments[] = {
        TENSOR_ARGUMENT(srcTensor),
        TENSOR_ARGUMENT(dstTensor),
    };
    return phase_one("aclnnNpuFormatCast", arguments, COUNT_OF(arguments), workspaceSize, executor);
}

aclnnStatus aclnnNpuFormatCast(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                               aclrtStream stream) {
    return phase_two("aclnnNpuFormatCast", workspace, workspaceSize, executor, stream);
}
