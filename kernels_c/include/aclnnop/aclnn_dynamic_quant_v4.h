/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V4_H
#define ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V4_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* aclnnDynamicQuantV3 with dstTypeMax, the value that hifloat8 results are scaled to reach.
 * Writes yOut, scaleOut, offsetOut. May be null: smoothScalesOptional, groupIndexOptional,
 * quantMode, offsetOut. */
ACLNN_API aclnnStatus aclnnDynamicQuantV4GetWorkspaceSize(
    const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *groupIndexOptional,
    int64_t dstType, bool isSymmetrical, const char *quantMode, float dstTypeMax,
    const aclTensor *yOut, const aclTensor *scaleOut, const aclTensor *offsetOut,
    uint64_t *workspaceSize, aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnDynamicQuantV4(void *workspace, uint64_t workspaceSize,
                                          aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
