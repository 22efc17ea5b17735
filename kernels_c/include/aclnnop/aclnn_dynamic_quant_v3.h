/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V3_H
#define ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V3_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* aclnnDynamicQuantV2 with a scale for each token, for each channel, or for the tensor.
 * Writes yOut, scaleOut, offsetOut. May be null: smoothScalesOptional, groupIndexOptional,
 * quantMode, offsetOut. */
ACLNN_API aclnnStatus aclnnDynamicQuantV3GetWorkspaceSize(
    const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *groupIndexOptional,
    int64_t dstType, bool isSymmetrical, const char *quantMode, const aclTensor *yOut,
    const aclTensor *scaleOut, const aclTensor *offsetOut, uint64_t *workspaceSize,
    aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnDynamicQuantV3(void *workspace, uint64_t workspaceSize,
                                          aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
