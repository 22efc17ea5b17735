/* A 4-bit view that starts in the middle of a byte. */
#include "../mistake.h"
#include "aclnnop/aclnn_cast.h"

static int scenario(bool wrong) {
    const int64_t length = 8, stored = 16;
    aclTensor *x = vector(8, ACL_FLOAT, upload(X, sizeof X));
    aclTensor *out = aclCreateTensor(&length, 1, ACL_FLOAT4_E2M1, NULL, wrong ? 1 : 2,
                                     ACL_FORMAT_ND, &stored, 1, allocate(8));
    uint64_t size;
    aclOpExecutor *executor;
    TRY(aclnnCastGetWorkspaceSize(x, ACL_FLOAT4_E2M1, out, &size, &executor));
    return aclnnCast(allocate(size), size, executor, NULL);
}
