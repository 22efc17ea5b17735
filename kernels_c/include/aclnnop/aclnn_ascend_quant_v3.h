/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H
#define ACLNN_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* y = x * scale + offset along one of the last two axes, rounded by roundMode and saturated.
 * Writes y. May be null: offset, roundMode. */
ACLNN_API aclnnStatus aclnnAscendQuantV3GetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
                                                         const aclTensor *offset, bool sqrtMode,
                                                         const char *roundMode, int32_t dstType,
                                                         int32_t axis, const aclTensor *y,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnAscendQuantV3(void *workspace, uint64_t workspaceSize,
                                         aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
