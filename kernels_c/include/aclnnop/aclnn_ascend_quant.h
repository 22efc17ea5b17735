/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_ASCEND_QUANT_H
#define ACLNN_ACLNNOP_ACLNN_ASCEND_QUANT_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* y = x * scale + offset along the last axis, rounded by roundMode and saturated.
 * Writes y. May be null: offset, roundMode. */
ACLNN_API aclnnStatus aclnnAscendQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
                                                       const aclTensor *offset, bool sqrtMode,
                                                       const char *roundMode, int32_t dstType,
                                                       const aclTensor *y, uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnAscendQuant(void *workspace, uint64_t workspaceSize,
                                       aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
