/* Unmapping an input that queued work has yet to read. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    char *x = reserve(GRANULE);
    map(x, GRANULE);
    MUST(aclrtMemcpy(x, sizeof X, X, sizeof X, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(aclSetRawTensorAddr(j.x, x) || run(&j, NULL));
    if (!wrong)
        MUST(aclrtSynchronizeDevice());
    TRY(aclrtUnmapMem(x));
    CHECK(quantized_into(j.out_data));
    return 0;
}
