/* Polling a stream that has dropped its work after a failure. */
#include "../mistake.h"

#include "aclnn_dynamic_quant_v2.h"

static int scenario(bool wrong) {
    const int32_t rows = wrong ? -1 : 4;
    aclTensor *x = matrix(4, 2, ACL_FLOAT16, allocate(16));
    aclTensor *smooth = matrix(1, 2, ACL_FLOAT16, allocate(4));
    aclTensor *groups = vector(1, ACL_INT32, upload(&rows, 4));
    aclrtStreamStatus status;
    job j = new_job();
    MUST(aclrtSetStreamFailureMode(NULL, ACL_STOP_ON_FAILURE));
    MUST(aclnnDynamicQuantV2GetWorkspaceSize(x, smooth, groups, ACL_INT8, j.out,
                                             vector(4, ACL_FLOAT, allocate(16)), NULL, &j.size,
                                             &j.executor));
    MUST(aclnnDynamicQuantV2(allocate(j.size), j.size, j.executor, NULL));
    EXPECT(aclrtSynchronizeStream(NULL), wrong ? 507035 : 0);
    error_text();
    return aclrtStreamQuery(NULL, &status);
}
