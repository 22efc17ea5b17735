/* Rebinding on an executor that is not repeatable. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    void *out = allocate(8);
    MUST(plan(&j));
    if (!wrong)
        MUST(aclSetAclOpExecutorRepeatable(j.executor));
    TRY(aclSetOutputTensorAddr(j.executor, 0, j.out, out));
    TRY(launch(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
