/* Forgetting that a null optional input keeps its number. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    void *out = allocate(8);
    MUST(plan(&j));
    MUST(aclSetAclOpExecutorRepeatable(j.executor));
    TRY(aclSetTensorAddr(j.executor, wrong ? 2 : 3, j.out, out));
    TRY(launch(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
