/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_CAST_H
#define ACLNN_ACLNNOP_ACLNN_CAST_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap.
 * Writes out. */
ACLNN_API aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor *self, aclDataType dtype,
                                                aclTensor *out, uint64_t *workspaceSize,
                                                aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnCast(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
