/* Rebinding through a descriptor that phase 1 never saw. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    void *out = allocate(8);
    MUST(plan(&j));
    MUST(aclSetAclOpExecutorRepeatable(j.executor));
    TRY(aclSetOutputTensorAddr(j.executor, 0, wrong ? matrix(4, 2, ACL_INT8, NULL) : j.out, out));
    TRY(launch(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
