/* Phase 2 twice on an ordinary executor. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    if (!wrong)
        MUST(aclSetAclOpExecutorRepeatable(j.executor));
    MUST(launch(&j, NULL));
    return launch(&j, NULL);
}
