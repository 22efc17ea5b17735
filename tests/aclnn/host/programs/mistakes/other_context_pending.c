/* aclrtSynchronizeDevice in one context, for work in another. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtContext other;
    MUST(run(&j, NULL));
    if (!wrong)
        MUST(aclrtSynchronizeDevice());
    MUST(aclrtCreateContext(&other, 0) || aclrtSynchronizeDevice());
    int status = aclrtMemset(j.x_data, 8, 0, 8);
    MUST(aclrtDestroyContext(other));
    return status;
}
