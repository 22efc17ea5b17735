/* A group that ends past the last row. Only the kernel can see it. */
#include "../mistake.h"
#include "aclnnop/aclnn_dynamic_quant_v2.h"

static int scenario(bool wrong) {
    const int32_t ends[] = {2, wrong ? 40 : 4};
    aclTensor *x = matrix(4, 32, ACL_FLOAT16, allocate(256));
    aclTensor *smooth = matrix(2, 32, ACL_FLOAT16, allocate(128));
    aclTensor *groups = vector(2, ACL_INT32, upload(ends, sizeof ends));
    aclTensor *y = matrix(4, 32, ACL_INT8, allocate(128));
    aclTensor *scale = vector(4, ACL_FLOAT, allocate(16));
    uint64_t size;
    aclOpExecutor *executor;
    MUST(aclnnDynamicQuantV2GetWorkspaceSize(x, smooth, groups, ACL_INT8, y, scale, NULL, &size,
                                             &executor));
    MUST(aclnnDynamicQuantV2(allocate(size), size, executor, NULL));
    return aclrtSynchronizeStream(NULL);
}
