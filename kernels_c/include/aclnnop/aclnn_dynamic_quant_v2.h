/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H
#define ACLNN_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* aclnnDynamicQuant with smoothing by groups of rows; asymmetric if given an offsetOut.
 * Writes yOut, scaleOut, offsetOut. May be null: smoothScalesOptional, groupIndexOptional,
 * offsetOut. */
ACLNN_API aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(
    const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *groupIndexOptional,
    int64_t dstType, const aclTensor *yOut, const aclTensor *scaleOut, const aclTensor *offsetOut,
    uint64_t *workspaceSize, aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnDynamicQuantV2(void *workspace, uint64_t workspaceSize,
                                          aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
