/* Destroying an executor that phase 2 has freed. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    if (!wrong)
        MUST(aclSetAclOpExecutorRepeatable(j.executor));
    MUST(launch(&j, NULL));
    return aclDestroyAclOpExecutor(j.executor);
}
