/* Generated from the specs by `make generate`; do not edit. */
#ifndef ACLNN_ACLNNOP_ACLNN_QUANTIZE_H
#define ACLNN_ACLNNOP_ACLNN_QUANTIZE_H

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = x / scales + zeroPoints along `axis`, rounded to `dtype` and saturated.
 * Writes out. May be null: zeroPoints. */
ACLNN_API aclnnStatus aclnnQuantizeGetWorkspaceSize(const aclTensor *x, const aclTensor *scales,
                                                    const aclTensor *zeroPoints, aclDataType dtype,
                                                    int32_t axis, aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);
ACLNN_API aclnnStatus aclnnQuantize(void *workspace, uint64_t workspaceSize,
                                    aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
